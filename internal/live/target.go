package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gnosketch/go/bloom"
	"gnosketch/internal/kinds"
	"gnosketch/internal/terminal"
)

// findFilter returns the filter that LoadPiece fills: the variable given, or else
// the only one of next's shape that it can write.
func (r Realm) findFilter(ctx context.Context, code *trace, variable string, next *bloom.Filter) (structure, error) {
	candidates, err := r.candidates(ctx, code, variable)
	if err != nil {
		return structure{}, err
	}
	var matches []structure
	shapes := "  the file has " + shapeOf(next)
	for _, s := range candidates {
		sample, err := r.sample(ctx, s)
		if errors.Is(err, errNoPieces) && len(candidates) > 1 {
			shapes += "\n  " + err.Error()
			continue
		} else if err != nil {
			return structure{}, err
		}
		if shapes += "\n  " + s.name + " has " + shapeOf(sample); shapeOf(sample) == shapeOf(next) {
			matches = append(matches, s)
		}
	}
	switch len(matches) {
	case 0:
		return structure{}, fmt.Errorf("the realm's filter has another shape:\n%s\nBuild the file with the -capacity, -fpr, -hash and -seed of the realm's constructor", shapes)
	case 1:
		return matches[0], nil
	}
	return structure{}, fmt.Errorf("say with -variable which filter LoadPiece fills: %s", namesOf(matches))
}

// candidates returns the filters that LoadPiece may write, by the realm's source.
// If that names any, a variable that is given must be one of them.
func (r Realm) candidates(ctx context.Context, code *trace, variable string) (filters []structure, _ error) {
	has := func(s structure) bool { return slices.ContainsFunc(filters, s.same) }
	add := func(name string) bool {
		s, err := r.open(ctx, name)
		isFilter := err == nil && s.kind == "bloom" && s.pointer.base().ObjectID != "" // and is stored, unlike a clone
		if isFilter && !has(s) {
			filters = append(filters, s)
		}
		return isFilter
	}
	certain := len(code.receivers) > 0
	for _, name := range code.receivers {
		certain = add(name) && certain
	}
	if !certain { // then it is one that the code mentions
		names, err := r.mentionedBy(ctx, code, "bloom")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			add(name)
		}
	}
	if variable == "" {
		if len(filters) == 0 {
			return nil, errors.New(`cannot tell which *bloom.Filter LoadPiece fills; name it, as in -variable state.list or -variable 'tree.Get("k")'`)
		}
		return filters, nil
	}

	s, err := r.open(ctx, variable)
	switch {
	case err != nil:
		return nil, err
	case s.kind != "bloom":
		return nil, fmt.Errorf("%s is not a *bloom.Filter", variable)
	case has(s) || !certain && code.mentions(variable) || len(filters) == 0: // then only the user knows
		return []structure{s}, nil
	}
	return nil, fmt.Errorf("the realm's LoadPiece does not write %s, but %s", variable, namesOf(filters))
}

// mentionedBy returns the names of the structures of a kind that code mentions.
func (r Realm) mentionedBy(ctx context.Context, code *trace, kind string) ([]string, error) {
	names, err := r.all(ctx, kind)
	return slices.DeleteFunc(names, func(name string) bool { return !code.mentions(name) }), err
}

// same reports whether two names lead to one structure.
func (s structure) same(other structure) bool {
	return s.pointer.base().ObjectID == other.pointer.base().ObjectID && s.pointer.content().Index == other.pointer.content().Index
}

func namesOf(structures []structure) string {
	var names []string
	for _, s := range structures {
		names = append(names, s.name)
	}
	return strings.Join(names, " or ")
}

// shapeOf returns all that must agree for a piece to load.
func shapeOf(filter *bloom.Filter) string {
	hash, seed := filter.Hashing()
	return terminal.English.Sprintf("%d bits, %d for each key, %s and the seed %s", filter.Bits(), filter.Hashes(), kinds.Hashes[hash], fmt.Sprint(seed))
}
