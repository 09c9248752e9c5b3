package wire

// A block is a run of bytes of known size. Packed, it is one of:
//
//	""                      every byte is zero
//	0, then the bytes       dense
//	n, then n bit numbers   sparse: its set bits, ascending
//
// Numbers take two bytes. A block with more than fewBits set is dense if they
// lie in over half of its 8-byte words, or if listing them would take more room.
// The rule counts words because gno compares a word in one step, so a usual
// dense block is checked without visiting its bytes.

const (
	fewBits  = 40 // the most that one key sets, so a filter of one key is always small
	dense    = "\x00\x00"
	zeroWord = "\x00\x00\x00\x00\x00\x00\x00\x00"
)

// Pack returns the one packed form of block.
func Pack(block string) string {
	size := len(block)
	if block == string(make([]byte, size)) {
		return ""
	}
	if isDense(block) {
		return dense + block
	}
	padded, numbers := block+zeroWord, ""
	for word := 0; word < size; word += 8 {
		if padded[word:word+8] == zeroWord {
			continue
		}
		for i, b := range []byte(padded[word : word+8]) {
			for bit := (word + i) * 8; b != 0; bit, b = bit+1, b>>1 {
				if b&1 != 0 {
					numbers += number(bit)
				}
			}
		}
	}
	return number(len(numbers)/2) + numbers
}

// Canonical reports whether Pack could have made each of blocks, which come
// from Split.
func Canonical(size int, blocks ...string) bool {
	for _, packed := range blocks {
		if packed != "" && !canonical(packed, size) {
			return false
		}
	}
	return true
}

func canonical(packed string, size int) bool {
	if packed[:2] == dense {
		return isDense(packed[2:])
	}
	words, last := 0, -1
	for at, end := 2, len(packed); at < end; at += 2 {
		bit := int(packed[at])<<8 | int(packed[at+1])
		if bit <= last {
			return false
		}
		if bit>>6 != last>>6 {
			words++
		}
		last = bit
	}
	return last < size*8 && readNumber(packed, 0) <= sparseBits(size, words)
}

// Unpack returns what canonical blocks of size bytes stand for, end to end, and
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
// alone: each block still has to be Canonical.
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

func isDense(block string) bool {
	size := len(block)
	padded, half, words := block+zeroWord, halfOfWords(size), 0
	for word := 0; word < size; word += 8 {
		if padded[word:word+8] != zeroWord {
			if words++; words > half && words > fewBits {
				return true
			}
		}
	}
	spare := sparseBits(size, words)
	if 64*words <= spare {
		return false
	}
	for i := 0; i < size && spare >= 0; i++ {
		for b := block[i]; b != 0; b &= b - 1 {
			spare--
		}
	}
	return spare < 0
}

// sparseBits returns the most bits that a sparse block can have in that many words.
func sparseBits(size, words int) int {
	if words > halfOfWords(size) || size/2 < fewBits {
		return fewBits
	}
	return size / 2
}

func halfOfWords(size int) int {
	return (size + 7) / 8 / 2
}

func number(n int) string {
	return string([]byte{byte(n >> 8), byte(n)})
}

// readNumber takes an offset because slicing a string costs gas by the byte.
func readNumber(s string, at int) int {
	return int(s[at])<<8 | int(s[at+1])
}
