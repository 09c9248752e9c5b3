// Package pages allocates the storage of a sketch or a filter.
//
// The chain loads and saves whole objects, so a large array is cut into pages
// and a key touches one of them. Every object on the way to a page costs 83,000
// gas to read and write, and its bytes cost more. A structure therefore keeps four
// roots in four fields of its own, where an array of them would be one more object.
// Page p is number p/4 under root p%4, and a root is the shallowest form that suits
// its pages:
//
//	[]byte      its only page
//	[][]byte    page i is root[i]
//	[][][]byte  page i is root[i/Shelf][i%Shelf]
//
// Beside the roots lies a string of flags, a byte for each page: Blank or Live.
// A blank page counts as zeros whatever it holds, and is wiped by the next write
// to it. Emptying a structure therefore touches no page.
package pages

const (
	Blank = 0      // to compare with a flag
	Live  = "\x01" // to splice into the flags

	// Shelf is the number of pages in a second-level directory.
	Shelf = 8

	// flat is the most pages that are cheaper in one directory than in two levels.
	flat = 24
)

// Count returns how many pages size bytes are cut into. Small pages save gas in
// every call, and large ones save deposit, since each takes about 400 bytes more.
// The count places keys, so it is part of the encoding and can never change.
func Count(size int) int {
	switch {
	case size <= 8192:
		return (size + 2047) / 2048
	case size < 24576: // a directory would cost more than it saves
		return 4
	case size < 131072:
		return size / 3072
	default:
		return size / 4096
	}
}

// New returns the four roots of count zeroed pages of size bytes each.
func New(count, size int) (root0, root1, root2, root3 any) {
	return newRoot((count+3)/4, size), newRoot((count+2)/4, size), newRoot((count+1)/4, size), newRoot(count/4, size)
}

func newRoot(count, size int) any {
	switch {
	case count == 0:
		return nil
	case count == 1:
		return make([]byte, size)
	case count <= flat:
		return newDirectory(count, size)
	}
	shelves := make([][][]byte, (count+Shelf-1)/Shelf)
	last := len(shelves) - 1
	for i := 0; i < last; i++ {
		shelves[i] = newDirectory(Shelf, size)
	}
	shelves[last] = newDirectory(count-last*Shelf, size)
	return shelves
}

func newDirectory(count, size int) [][]byte {
	directory := make([][]byte, count)
	for i := range directory {
		directory[i] = make([]byte, size)
	}
	return directory
}

// At returns page p.
func At(roots []any, p int) []byte {
	switch root := roots[p%4].(type) {
	case [][]byte:
		return root[p/4]
	case [][][]byte:
		return root[p/4/Shelf][p/4%Shelf]
	default:
		return root.([]byte)
	}
}

// Content returns a copy of what page p, of size bytes, counts as holding.
func Content(roots []any, flags string, p, size int) string {
	if flags[p] == Blank {
		return Zeros(size)
	}
	return string(At(roots, p))
}

// Set overwrites page p with content, and returns flags with that page live.
func Set(roots []any, flags string, p int, content string) string {
	copy(At(roots, p), content) // from a string, a tenth of the gas of copying from a slice
	return flags[:p] + Live + flags[p+1:]
}

// Clear returns flags with page p blank.
func Clear(flags string, p int) string {
	return flags[:p] + Zeros(1) + flags[p+1:]
}

// Clone returns new roots with a copy of each live page.
func Clone(roots []any, flags string, size int) (root0, root1, root2, root3 any) {
	root0, root1, root2, root3 = New(len(flags), size)
	clone := []any{root0, root1, root2, root3}
	for p, flag := range []byte(flags) {
		if flag != Blank {
			copy(At(clone, p), string(At(roots, p)))
		}
	}
	return root0, root1, root2, root3
}

// Zeros returns n zero bytes: an empty page, or the flags of n blank ones.
func Zeros(n int) string {
	return string(make([]byte, n))
}
