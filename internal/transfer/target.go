package transfer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gnosketch/go/bloom"
	"gnosketch/go/bloom/monoid"
	"gnosketch/internal/kinds"
	"gnosketch/internal/terminal"
)

// findFilter returns the variable that LoadPiece fills: the one given, or else
// the realm's only filter of next's shape.
func (r Realm) findFilter(ctx context.Context, variable string, next *bloom.Filter) (string, error) {
	candidates, err := r.candidates(ctx, variable)
	if err != nil {
		return "", err
	}
	var matches []string
	shapes := "  the file has " + shapeOf(next)
	for _, name := range candidates {
		sample, err := r.sample(ctx, name)
		if errors.Is(err, errNoPieces) && len(candidates) > 1 {
			shapes += "\n  " + err.Error()
			continue
		} else if err != nil {
			return "", err
		}
		if shapes += "\n  " + name + " has " + shapeOf(sample); shapeOf(sample) == shapeOf(next) {
			matches = append(matches, name)
		}
	}
	switch len(matches) {
	case 0:
		return "", fmt.Errorf("the realm's filter has another shape:\n%s\nBuild the file with the -capacity, -fpr, -hash and -seed of the realm's constructor", shapes)
	case 1:
		return matches[0], nil
	}
	return "", fmt.Errorf("say with -variable which filter LoadPiece fills: %s", strings.Join(matches, " or "))
}

func (r Realm) candidates(ctx context.Context, variable string) ([]string, error) {
	if variable != "" {
		kind, err := r.kindOf(ctx, variable)
		if err == nil && kind != "bloom" {
			err = fmt.Errorf("%s is not a *bloom.Filter", variable)
		}
		return []string{variable}, err
	}
	names, err := r.variables(ctx, "bloom")
	if err == nil && len(names) == 0 {
		err = errors.New("no variable of the realm holds a *bloom.Filter; if LoadPiece fills one that lies deeper, name it, as in -variable state.list")
	}
	return names, err
}

// shapeOf returns all that must agree for a piece to load.
func shapeOf(filter *bloom.Filter) string {
	piece, _ := filter.EncodePiece(0, maxPieces)
	hash, seed, _ := monoid.HashOf(piece) // the piece is sound
	return terminal.English.Sprintf("%d bits, %d for each key, %s and the seed %s", filter.Bits(), filter.Hashes(), kinds.Hashes[hash], fmt.Sprint(seed))
}
