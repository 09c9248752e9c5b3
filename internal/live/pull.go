package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"gnosketch/go/bloom"
	"gnosketch/internal/chain"
	"gnosketch/internal/kinds"
)

const (
	// maxPieces is the most pages that a filter has, so a finer cut gains nothing.
	maxPieces = 512

	// answerBytes fit, as base64, in the 1 MiB that a node answers a query with.
	answerBytes = 750_000

	// attempts is how often a structure is read before it counts as too busy.
	attempts = 10
)

// Pull returns the encoding of a realm's structure, or one that the realm keeps
// as bytes or a string. The variable can be any expression in the realm's scope.
func (r Realm) Pull(ctx context.Context, variable string) ([]byte, error) {
	s, err := r.open(ctx, variable)
	var data []byte
	switch {
	case err != nil:
	case s.kind == "":
		// A node gives stored bytes as a reference, so copy them.
		const copyOf = "func(v any, _ ...any) []byte { if s, ok := v.(string); ok { return []byte(s) }; return []byte(string(v.([]byte))) }(%s)"
		if data, err = r.evalBytes(ctx, fmt.Sprintf(copyOf, variable)); refused(err) && !chain.TooLarge(err) {
			return nil, fmt.Errorf("%s is not a structure that has an encoding, nor bytes%s", variable, r.offer(ctx))
		}
	default:
		if data, err = r.evalBytes(ctx, s.call("Encode() []byte")); chain.TooLarge(err) {
			data, err = r.pullInParts(ctx, s)
		} else if chain.LacksMethod(err, "Encode") {
			return nil, fmt.Errorf("%s is not a structure that has an encoding: the windows have none, nor has the limiter of release 0.2.0; gnosketch status describes it", variable)
		}
	}
	if chain.TooLarge(err) {
		return nil, fmt.Errorf("%s is too large for a query, which has a block's gas and gives about 780 KB (%w)", variable, err)
	} else if err != nil {
		return nil, err
	}
	if _, err := kinds.Open(data, kinds.Latest); err != nil {
		return nil, fmt.Errorf("%s has %d bytes: %w", variable, len(data), err)
	}
	return data, nil
}

// pullInParts reads a structure with several queries, and starts again if it
// changed meanwhile. Naming a height in them would not help: a node keeps only
// the latest version of a realm's objects, and answers from that at any height.
func (r Realm) pullInParts(ctx context.Context, s structure) ([]byte, error) {
	var last []byte
	for range attempts {
		before, err := r.stamp(ctx, s.name)
		if err != nil {
			return nil, err
		}
		data, failure := r.readPieces(ctx, s)
		sure := !errors.Is(failure, errNoPieces)
		if !sure { // gno stops hashing upwards from a branch that has moved, so two readings must agree
			data, failure = r.readSlices(ctx, s)
			sure, last = failure != nil || bytes.Equal(data, last), data
		}
		after, err := r.stamp(ctx, s.name)
		switch {
		case err != nil:
			return nil, err
		case after != before || !sure:
		default:
			return data, failure
		}
	}
	return nil, fmt.Errorf("%s changed during each of %d readings; try a nearer node, or a quieter time", s.name, attempts)
}

// stamp returns a text that changes with every write to a structure: the id and the
// hash of the stored object, which covers its pages.
func (r Realm) stamp(ctx context.Context, variable string) (string, error) {
	s, err := r.open(ctx, variable)
	if err != nil {
		return "", err
	}
	stored, err := r.follow(ctx, s.pointer)
	return stored.ObjectInfo.ID + stored.ObjectInfo.Hash, err
}

// readSlices encodes the whole in every query, so that must fit in one's gas.
func (r Realm) readSlices(ctx context.Context, s structure) (data []byte, _ error) {
	length, err := r.eval(ctx, "len("+s.call("Encode() []byte")+")")
	for from := 0; err == nil && from < length.int(); from += answerBytes {
		var slice []byte
		slice, err = r.evalBytes(ctx, fmt.Sprintf("[]byte(string(%s[%d:%d]))", s.call("Encode() []byte"), from, min(from+answerBytes, length.int())))
		data = append(data, slice...)
	}
	return data, err
}

func (r Realm) readPieces(ctx context.Context, s structure) ([]byte, error) {
	filter, err := r.sample(ctx, s)
	if err != nil {
		return nil, err
	}
	n := max(2, filter.Bits()/8/answerBytes+1)
	for i := 0; i < n; i++ {
		piece, err := r.piece(ctx, s, i, n)
		if err == nil {
			err = filter.LoadPiece(i, n, piece)
		}
		if err != nil {
			return nil, err
		}
	}
	return filter.Encode(), nil
}

// errNoPieces is for every kind but a filter, and for a filter of release 0.1.0.
var errNoPieces = errors.New("not a filter that has pieces")

// sample returns a filter of the variable's shape, from at most one of its pages.
func (r Realm) sample(ctx context.Context, s structure) (*bloom.Filter, error) {
	piece, err := r.piece(ctx, s, 0, maxPieces)
	if chain.LacksMethod(err, "EncodePiece") {
		return nil, fmt.Errorf("%s is %w", s.name, errNoPieces)
	} else if err != nil {
		return nil, err
	}
	return bloom.Decode(piece)
}

func (r Realm) piece(ctx context.Context, s structure, i, n int) ([]byte, error) {
	return r.evalBytes(ctx, s.call("EncodePiece(int, int) ([]byte, error)", i, n))
}
