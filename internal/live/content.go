package live

import (
	"math"

	"gnosketch/go/bloom"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/internal/terminal"
)

// content is a filter, a set or counts in memory. These are the kinds that have pieces.
type content interface {
	Encode() []byte
	EncodePiece(i, n int) ([]byte, error)
	LoadPiece(i, n int, data []byte) error
	Reset()
}

// decode returns nil for a kind that has no pieces.
func decode(kind string, data []byte) (content, error) {
	switch kind {
	case "bloom":
		return bloom.Decode(data)
	case "keyset":
		return keyset.Decode(data)
	case "keycount":
		return keycount.Decode(data)
	}
	return nil, nil
}

// weigh says what happens to the keys if next replaces old, and whether over a tenth may go or fall.
func weigh(old, next content) (words string, tooMuch bool) {
	if filter, ok := old.(*bloom.Filter); ok {
		return weighFilters(filter, next.(*bloom.Filter))
	}
	before, after := countsIn(old), countsIn(next)
	var gone, fallen, risen int
	for digest, count := range before {
		switch now, kept := after[digest]; {
		case !kept:
			gone++
		case now < count:
			fallen++
		case now > count:
			risen++
		}
	}
	words = terminal.English.Sprintf(comeAndGo, gone, len(before), len(after)-len(before)+gone)
	if _, ok := old.(*keycount.Counts); ok {
		words += terminal.English.Sprintf("; %d would fall, and %d would rise", fallen, risen)
	}
	return words, gone+fallen > len(before)/10
}

const comeAndGo = "%d of its %d keys would go, and %d would come"

func weighFilters(old, next *bloom.Filter) (words string, tooMuch bool) {
	union := old.Clone()
	union.Merge(next) // their shapes are equal
	lacks := func(f *bloom.Filter) int64 {
		if union.Equal(f) {
			return 0
		}
		return max(1, union.Count()-f.Count())
	}
	switch {
	case union.Count() < math.MaxInt64: // some bit is clear
		return terminal.English.Sprintf("about "+comeAndGo, lacks(next), old.Count(), lacks(old)), lacks(next) > old.Count()/10
	case lacks(next) == 0:
		return "no key would go, but the file is too full to tell how many would come", false
	}
	return "any number of keys may go: the filters are too full to tell", true
}

// countsIn returns the count for each digest, as bytes with the highest first, or as
// none for a set. The encoding ends with a record of the two for each key.
func countsIn(c content) map[string]string {
	const digestBytes = 20
	data, counts, recordBytes := string(c.Encode()), map[string]string{}, digestBytes
	if _, ok := c.(*keycount.Counts); ok {
		recordBytes += 8
	}
	for at := len(data) - c.(interface{ Len() int }).Len()*recordBytes; at < len(data); at += recordBytes {
		counts[data[at:at+digestBytes]] = data[at+digestBytes : at+recordBytes]
	}
	return counts
}
