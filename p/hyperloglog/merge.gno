package hyperloglog

import "gno.land/p/sketch/internal/pages/v0"

// Merge adds other's keys to s, exactly as if each had been added to s. It
// returns ErrShape for nil or another Config. Its cost grows with the registers
// that other uses.
func (s *Sketch) Merge(other *Sketch) error {
	if other == nil || other.size == 0 || other.Config() != s.Config() {
		return ErrShape
	}
	ranks, others := make([]string, len(s.flags)), rootsOf(other)
	for p := range ranks {
		ranks[p] = pages.Content(others, other.flags, p, s.size)
	}
	if s.zeros == 1<<uint(s.precision) { // a union starts so, and need visit no register
		store(s, ranks)
		s.zeros, s.sum = other.zeros, other.sum
	} else {
		raise(s, ranks)
	}
	return nil
}

// MergeEncoded merges the sketch that data encodes, without allocating it. It
// returns ErrShape for another Config before it reads a register, and ErrCorrupt
// where Decode would.
func (s *Sketch) MergeEncoded(data []byte) error {
	config, ranks, ok := readHeader(data)
	switch {
	case !ok:
		return ErrCorrupt
	case config != s.Config():
		return ErrShape
	}
	byPage := make([]string, len(s.flags))
	for p := range byPage {
		byPage[p] = ranks[p*s.size : (p+1)*s.size]
	}
	if !pages.IsSmall(ranks) || !raise(s, byPage) {
		return ErrCorrupt
	}
	return nil
}

// raise lifts each register to its rank in ranks, if that is higher. Ranks are in
// pages, and under 128. If one is over maxRank it reports false, and changes nothing.
func raise(s *Sketch, ranks []string) bool {
	roots, blank := rootsOf(s), pages.Zeros(s.size)
	gains := make([]int, 128) // in the number of registers at each rank
	for p, page := range ranks {
		if page == blank {
			continue
		}
		before := pages.Content(roots, s.flags, p, s.size)
		if before == blank {
			for _, rank := range page {
				gains[rank]++
			}
			gains[0] -= s.size
			continue
		}
		registers := []rune(before)
		for _, span := range pages.Spans(page, blank, before) {
			part := registers[span[0]:]
			for i, rank := range page[span[0]:span[1]] {
				if rank > part[i] {
					gains[part[i]]--
					gains[rank]++
					part[i] = rank
				}
			}
		}
		if ranks[p] = string(registers); ranks[p] == before {
			ranks[p] = blank
		}
	}

	sum := s.sum
	for rank, gain := range gains {
		if gain != 0 {
			if rank > maxRank {
				return false
			}
			sum += int64(gain) * (zeroTerm >> uint(rank))
		}
	}
	store(s, ranks)
	s.zeros, s.sum = s.zeros+gains[0], sum
	return true
}

// store overwrites each page for which ranks has one that is not blank.
func store(s *Sketch, ranks []string) {
	roots, blank := rootsOf(s), pages.Zeros(s.size)
	for p, page := range ranks {
		if page != blank {
			s.flags = pages.Set(roots, s.flags, p, page)
		}
	}
}

// Clone returns a copy that shares no storage with s.
func (s *Sketch) Clone() *Sketch {
	clone := *s
	clone.root0, clone.root1, clone.root2, clone.root3 = pages.Clone(rootsOf(s), s.flags, s.size)
	return &clone
}
