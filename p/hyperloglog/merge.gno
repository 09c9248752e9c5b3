package hyperloglog

import "gno.land/p/sketch/internal/pages/v0"

// Merge adds other's keys to s, exactly as if each had been added to s. It
// returns ErrShape for nil or another Config. Its cost grows with the registers
// that other uses.
func (s *Sketch) Merge(other *Sketch) error {
	if other == nil || other.size == 0 || other.Config() != s.Config() {
		return ErrShape
	}
	roots, others, empty := rootsOf(s), rootsOf(other), s.zeros == 1<<uint(s.precision)
	for p, flag := range []byte(other.flags) {
		switch {
		case flag == pages.Blank:
		case empty: // a union starts so, and need visit no register
			s.flags = pages.Set(roots, s.flags, p, string(pages.At(others, p)))
			s.zeros, s.sum = other.zeros, other.sum
		default:
			raise(s, p, string(pages.At(others, p)))
		}
	}
	return nil
}

// raise lifts each register of page p to its rank in ranks, if that is higher.
func raise(s *Sketch, p int, ranks string) {
	page := pages.At(rootsOf(s), p)
	if s.flags[p] == pages.Blank {
		s.flags = pages.Set(rootsOf(s), s.flags, p, pages.Zeros(s.size))
	}
	const run = 16 // registers that one comparison of strings can skip
	before, none, zeros, sum := string(page), pages.Zeros(run), s.zeros, s.sum
	for start, size := 0, s.size; start < size; start += run {
		part := ranks[start : start+run]
		if part == none || part == before[start:start+run] {
			continue
		}
		registers := page[start : start+run]
		for i, rank := range []byte(part) {
			if rank > registers[i] {
				old := registers[i]
				registers[i] = rank
				sum += zeroTerm>>rank - zeroTerm>>old
				if old == 0 {
					zeros--
				}
			}
		}
	}
	s.zeros, s.sum = zeros, sum
}

// Clone returns a copy that shares no storage with s.
func (s *Sketch) Clone() *Sketch {
	clone := *s
	clone.root0, clone.root1, clone.root2, clone.root3 = pages.Clone(rootsOf(s), s.flags, s.size)
	return &clone
}

// Reset empties the sketch. It touches no page, so it is cheap at any size.
func (s *Sketch) Reset() {
	count := len(s.flags)
	s.flags, s.zeros = string(make([]byte, count)), count*s.size
	s.sum = int64(s.zeros) * zeroTerm
}
