// Package packing is the body of a sketch's or a filter's encoding: a list of
// blocks. It is apart from package wire so that the other kinds need not deploy it.
package packing

import "math/bits"

// A block is a run of bytes of known size. Packed, it is one of:
//
//	""                      no bit is set
//	n, then n bit numbers   sparse: its 1 to 40 set bits, ascending
//	0, then the bytes       dense: more bits are set
//
// Numbers take two bytes. The limit is low so that the form is known after at
// most 41 bytes that are not zero, however large or full the block is.

const (
	fewBits = 40 // the most that one key sets, so a filter of one key is always small
	dense   = "\x00\x00"
)

// Pack returns the one packed form of block.
func Pack(block string) string {
	if block == string(make([]byte, len(block))) {
		return ""
	}
	offsets, sparse := setBytes(block)
	if !sparse {
		return dense + block
	}
	packed, end := make([]byte, 2+2*fewBits), 2
	for _, at := range offsets {
		for b := block[at]; b != 0; b &= b - 1 {
			bit := 8*at + bits.TrailingZeros8(b)
			packed[end], packed[end+1] = byte(bit>>8), byte(bit)
			end += 2
		}
	}
	packed[1] = byte(end/2 - 1)
	return string(packed[:end])
}

// setBytes returns the offsets of the bytes that are not zero, unless more than
// fewBits are set in them.
func setBytes(block string) (offsets []int, sparse bool) {
	const stride = 16 // one comparison skips this many zeros for the price of visiting two
	zeros, found, set := string(make([]byte, stride)), 0, 0
	offsets = make([]int, fewBits)
	for start, size, padded := 0, len(block), block+zeros; start < size; start += stride {
		if padded[start:start+stride] == zeros {
			continue
		}
		for i, b := range []byte(padded[start : start+stride]) {
			if b != 0 {
				for ; b != 0; b &= b - 1 {
					set++
				}
				if set > fewBits {
					return nil, false
				}
				offsets[found] = start + i
				found++
			}
		}
	}
	return offsets[:found], true
}

// Check reports whether Pack could have made each of blocks, which come from
// Split. Format 1 also listed up to size/2 bits, and Check makes those blocks dense.
func Check(blocks []string, size int, format1 bool) bool {
	for i, packed := range blocks {
		if packed == "" {
			continue
		}
		listed := readNumber(packed, 0)
		if listed == 0 {
			if _, sparse := setBytes(packed[2:]); sparse {
				return false
			}
			continue
		}
		if listed > fewBits && (!format1 || listed > size/2) || !ascending(packed, 8*size) {
			return false
		}
		if listed > fewBits {
			block, _ := Unpack(size, packed)
			blocks[i] = dense + string(block)
		}
	}
	return true
}

// ascending reports whether a sparse block's bit numbers rise, and stay below end.
func ascending(packed string, end int) bool {
	last := -1
	for at, size := 2, len(packed); at < size; at += 2 {
		bit := int(packed[at])<<8 | int(packed[at+1])
		if bit <= last {
			return false
		}
		last = bit
	}
	return last < end
}

// Listed returns the number of bits set in a checked block or, if it is dense,
// its bytes for the caller to count.
func Listed(packed string) (set int, bytes string) {
	if packed == "" {
		return 0, ""
	}
	if packed[:2] == dense {
		return 0, packed[2:]
	}
	return readNumber(packed, 0), ""
}

// Unpack returns what checked blocks of size bytes stand for, end to end, and
// whether any bit of that is set.
func Unpack(size int, blocks ...string) (page []byte, live bool) {
	page = make([]byte, size*len(blocks))
	for i, packed := range blocks {
		if packed == "" {
			continue
		}
		live = true
		block := page[i*size:]
		if packed[:2] == dense {
			copy(block, packed[2:])
			continue
		}
		for at, end := 2, len(packed); at < end; at += 2 {
			bit := int(packed[at])<<8 | int(packed[at+1])
			block[bit>>3] |= 1 << uint(bit&7)
		}
	}
	return page, live
}

// Join returns a whole encoding: the header, the number of packed blocks that
// are not empty, and each of those after its index.
func Join(header string, blocks []string) []byte {
	count, size := 0, len(header)+2
	for _, packed := range blocks {
		if packed != "" {
			count++
			size += 2 + len(packed)
		}
	}
	data := make([]byte, size)
	at := copy(data, header+number(count))
	for i, packed := range blocks {
		if packed != "" {
			at += copy(data[at:], number(i)+packed)
		}
	}
	return data
}

// Split undoes Join for count blocks of size bytes. It checks the framing
// alone: the blocks still need Check.
func Split(body string, count, size int) (blocks []string, ok bool) {
	end := len(body)
	if end < 2 {
		return nil, false
	}
	blocks = make([]string, count)
	at, last := 2, -1
	for left := readNumber(body, 0); left > 0; left-- {
		if at+4 > end {
			return nil, false
		}
		index, payload := readNumber(body, at), 2*readNumber(body, at+2)
		if payload == 0 {
			payload = size
		}
		next := at + 4 + payload
		if index <= last || index >= count || next > end {
			return nil, false
		}
		blocks[index] = body[at+2 : next]
		at, last = next, index
	}
	return blocks, at == end
}

func number(n int) string {
	return string([]byte{byte(n >> 8), byte(n)})
}

func readNumber(s string, at int) int {
	return int(s[at])<<8 | int(s[at+1])
}
