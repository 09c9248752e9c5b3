package live

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"gnosketch/go/bloom"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/internal/chain"
)

const (
	maxFilterPieces = 512 // no filter has more pages
	maxExactPieces  = 1 << 62

	// These fit, as base64, in the 1 MiB that a node answers a query with.
	answerBytes, answerKeys = 750_000, 25_000

	readings    = 6 // after which a structure counts as too busy
	encodePiece = "EncodePiece(int, int) ([]byte, error)"
)

// ErrMixed comes with an encoding whose parts are from different moments.
var ErrMixed = errors.New("its parts are from different moments, which only -allow-mix saves")

// Pull returns the encoding of a realm's structure, or one that the realm keeps
// as bytes or a string. The variable can be any expression in the realm's scope.
//
// What takes several queries is read until two readings agree. A node keeps only the
// latest state, and the hash of a stored set does not cover a branch that has moved.
func (r Realm) Pull(ctx context.Context, variable string) (last []byte, _ error) {
	for range readings {
		data, queries, err := r.read(ctx, variable)
		if err != nil || queries == 1 || bytes.Equal(data, last) {
			return data, err
		}
		last = data
	}
	return last, fmt.Errorf("%s changed during each of %d readings, so %w", variable, readings, ErrMixed)
}

// read goes over a variable once.
func (r Realm) read(ctx context.Context, variable string) (data []byte, queries int, _ error) {
	s, err := r.open(ctx, variable)
	if err == nil && s.kind == "" {
		data, queries, err = r.readSlices(ctx, s.address)
	} else if err == nil {
		data, queries, err = r.readStructure(ctx, s)
	}
	switch {
	case chain.TooLarge(err):
		err = fmt.Errorf("%s is too large for a query, which has a block's gas and gives about 780 KB (%w)", variable, err)
	case s.kind == "" && refused(err):
		err = fmt.Errorf("%s is not a structure that has an encoding, nor bytes%s", variable, r.offer(ctx))
	case chain.LacksMethod(err, "Encode"):
		err = fmt.Errorf("%s is not a structure that has an encoding: the windows have none, nor has the limiter of release 0.2.0; gnosketch status describes it", variable)
	}
	return data, queries, err
}

// readStructure takes pieces, unless the kind or its release has none.
func (r Realm) readStructure(ctx context.Context, s structure) (data []byte, queries int, err error) {
	into, n, err := r.blank(ctx, s)
	if err == nil {
		queries, err = r.readPieces(ctx, s, into, 0, n, n)
	}
	if chain.LacksMethod(err, "Len") || chain.LacksMethod(err, "EncodePiece") {
		return r.readSlices(ctx, s.call("Encode() []byte"))
	} else if err != nil {
		return nil, 0, err
	}
	return into.Encode(), queries, nil
}

// readSlices evaluates the whole in every query, so that must fit in one's gas.
// It copies, since a node gives stored bytes as a reference.
func (r Realm) readSlices(ctx context.Context, expression string) (data []byte, queries int, err error) {
	const slice = `func(v any, _ ...any) []byte {
		s, ok := v.(string)
		if !ok { s = string(v.([]byte)) }
		if len(s) > %[3]d { s = s[:%[3]d] }
		if len(s) < %[2]d { return nil }
		return []byte(s[%[2]d:])
	}(%[1]s)`
	for ; err == nil && len(data) == queries*answerBytes; queries++ {
		var part []byte
		part, err = r.evalBytes(ctx, fmt.Sprintf(slice, expression, len(data), len(data)+answerBytes))
		data = append(data, part...)
	}
	return data, queries, err
}

// readPieces loads pieces from up to to of n, and halves any that is too large for a query.
func (r Realm) readPieces(ctx context.Context, s structure, into content, from, to, n int) (queries int, err error) {
	for i := from; i < to && err == nil; i++ {
		var data []byte
		more := 1
		if data, err = r.evalBytes(ctx, s.call(encodePiece, i, n)); err == nil {
			err = into.LoadPiece(i, n, data)
		} else if chain.TooLarge(err) && n <= maxExactPieces/2 {
			more, err = r.readPieces(ctx, s, into, 2*i, 2*i+2, 2*n)
		}
		queries += more
	}
	return queries, err
}

// blank returns an empty structure of the variable's shape, and the n to read it by.
func (r Realm) blank(ctx context.Context, s structure) (empty content, n int, _ error) {
	if s.kind == "bloom" {
		header, err := r.evalBytes(ctx, s.call(encodePiece, 0, 2*maxFilterPieces)) // that piece has no page
		empty, failure := bloom.Decode(header)
		return empty, 1, cmp.Or(err, failure)
	}
	keys, err := r.eval(ctx, s.call("Len() int"))
	return map[string]content{"keyset": keyset.New(), "keycount": keycount.New()}[s.kind], keys.int()/answerKeys + 1, err
}
