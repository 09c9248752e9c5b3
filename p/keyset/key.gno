package keyset

// The whole per-key path is in this file, and its helper is a method: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"

	"gno.land/p/sketch/internal/tree/v0"
)

// Add adds key, and reports whether it is new. Whoever sends the transaction
// pays the deposit for it.
func (s *Set) Add(key string) bool {
	digest, leaf, digests, at, found := s.find(key)
	if found {
		return false
	}
	s.count++
	*leaf = digests[:at] + digest + digests[at:]
	if len(digests) == tree.MaxLeaf {
		tree.Narrow.Balance(&s.root, digest)
	}
	return true
}

// Contains reports whether key is in the set.
func (s *Set) Contains(key string) bool {
	_, _, _, _, found := s.find(key)
	return found
}

// Remove removes key, and reports whether it was there. Its deposit goes to
// whoever sends the transaction.
func (s *Set) Remove(key string) bool {
	digest, leaf, digests, at, found := s.find(key)
	if !found {
		return false
	}
	*leaf = digests[:at] + digests[at+tree.Record:]
	if s.count--; len(digests) == tree.MinLeaf && leaf != &s.root {
		tree.Narrow.Balance(&s.root, digest)
	}
	return true
}

// find returns key's leaf, the digests in it, and where key's starts, or would.
func (s *Set) find(key string) (digest string, leaf *any, digests string, at int, found bool) {
	sum := sha256.Sum256([]byte(key))
	digest, leaf = string(sum[:tree.Record]), &s.root
	for node := s.root; ; {
		var branch []any
		switch inner := node.(type) {
		case []any:
			branch, node = inner, inner[0]
		case *any:
			leaf, node = inner, *inner
		}
		digests, _ = node.(string)
		low, count := 0, len(digests)/tree.Record
		for high := count; low < high; {
			middle := (low + high) >> 1
			if at = middle * tree.Record; digests[at:at+tree.Record] < digest {
				low = middle + 1
			} else {
				high = middle
			}
		}
		if branch == nil {
			at = low * tree.Record
			return digest, leaf, digests, at, low < count && digests[at:at+tree.Record] == digest
		}
		node = branch[digests[count*tree.Record+low]]
	}
}
