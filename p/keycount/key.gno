package keycount

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"

	"gno.land/p/sketch/internal/tree/v0"
)

// Get returns key's count, which is 0 for a key that c does not hold.
func (c *Counts) Get(key string) int64 {
	_, _, _, count := c.find(key)
	return count
}

// Add is AddN for an n of 1.
func (c *Counts) Add(key string) (count int64, err error) { return c.AddN(key, 1) }

// AddN adds n, which can be negative or 0, to key's count, and returns the new
// count. If that would be below 0 or above 2^63-1, it changes nothing, and returns
// the count as it is and ErrRange. An error reverts nothing else, so check a debit's
// before you credit.
//
// Whoever sends the transaction pays the deposit for a new key, and gets that of a
// key whose count falls to 0.
func (c *Counts) AddN(key string, n int64) (count int64, err error) {
	digest, leaf, at, old := c.find(key)
	if count = old + n; count < 0 { // as a sum that overflows is too
		return old, ErrRange
	}
	c.store(digest, leaf, at, old, count)
	return count, nil
}

// Set makes count the count of key, with AddN's deposits. It returns ErrRange if count is negative.
func (c *Counts) Set(key string, count int64) error {
	if count < 0 {
		return ErrRange
	}
	digest, leaf, at, old := c.find(key)
	c.store(digest, leaf, at, old, count)
	return nil
}

// store changes the old count that find gave.
func (c *Counts) store(digest string, leaf *any, at int, old, count int64) {
	if count == old {
		return
	}
	records, _ := (*leaf).(string)
	if count == 0 {
		*leaf = records[:at] + records[at+tree.CountRecord:]
		if c.count--; len(records) == tree.MinCountLeaf && leaf != &c.root {
			tree.Wide.Balance(&c.root, digest)
		}
		return
	}
	record := digest + string([]byte{byte(count >> 56), byte(count >> 48), byte(count >> 40), byte(count >> 32),
		byte(count >> 24), byte(count >> 16), byte(count >> 8), byte(count)})
	if old > 0 {
		*leaf = records[:at] + record + records[at+tree.CountRecord:]
		return
	}
	*leaf = records[:at] + record + records[at:]
	if c.count++; len(records) == tree.MaxCountLeaf {
		tree.Wide.Balance(&c.root, digest)
	}
}

// find returns key's leaf, where its record starts there or would, and its count.
func (c *Counts) find(key string) (digest string, leaf *any, at int, count int64) {
	sum := sha256.Sum256([]byte(key))
	digest, leaf = string(sum[:tree.Digest]), &c.root
	for node := c.root; ; {
		var branch []any
		size := tree.CountRecord
		switch inner := node.(type) {
		case []any:
			branch, node, size = inner, inner[0], tree.Digest
		case *any:
			leaf, node = inner, *inner
		}
		text, _ := node.(string)
		low, entries := 0, len(text)/size
		for high := entries; low < high; {
			middle := (low + high) >> 1
			if at = middle * size; text[at:at+tree.Digest] < digest {
				low = middle + 1
			} else {
				high = middle
			}
		}
		if branch != nil {
			node = branch[text[entries*size+low]]
			continue
		}
		if at = low * size; low < entries && text[at:at+tree.Digest] == digest {
			for _, b := range []byte(text[at+tree.Digest : at+size]) {
				count = count<<8 | int64(b)
			}
		}
		return digest, leaf, at, count
	}
}
