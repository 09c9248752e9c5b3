package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gnosketch/go/bloom"
	"gnosketch/internal/kinds"
	"gnosketch/internal/terminal"
)

// chooseVariable returns the variable given, or else the only one that could take the
// file, or else "". Among several, only the user knows which function fills which.
func (p *Plan) chooseVariable(ctx context.Context) (string, error) {
	var suitable, objections []string
	if p.Variable != "" {
		if objection, err := p.objection(ctx, p.Variable); err != nil || objection != "" {
			return "", cmp.Or(err, errors.New(objection))
		} else if suitable = []string{p.Variable}; p.Function != "" {
			return p.Variable, nil
		}
	}
	survey, err := p.realm.find(ctx, p.Kind)
	if err != nil {
		return "", err
	}
	for _, place := range survey.found {
		switch objection, err := p.objection(ctx, place.name); {
		case err != nil:
			return "", err
		case objection != "":
			objections = append(objections, objection)
		case place.name != p.Variable:
			suitable = append(suitable, place.name)
		}
	}
	const ask = "Give both -variable and -func, since push cannot tell which function fills which"
	unseen := slices.IndexFunc(survey.gaps, func(g gap) bool { return slices.Contains(g.kinds, p.Kind) })
	switch {
	case len(suitable) > 1:
		return "", fmt.Errorf("several variables could take this %s: %s\n%s", p.Kind, strings.Join(suitable, ", "), ask)
	case unseen >= 0:
		return "", fmt.Errorf("there may be a %s in %s, which push has not seen all of\n%s", p.Kind, survey.gaps[unseen].variable, ask)
	case suitable == nil && objections != nil:
		return "", errors.New(strings.Join(objections, "\n"))
	case survey.gaps != nil:
		p.preface = fmt.Sprintf("push cannot see into some variables, such as %s, and guards no %s that lies there.\n", survey.gaps[0].variable, p.Kind)
	}
	return cmp.Or(suitable...), nil
}

// objection returns the reason, if there is one, why a variable cannot take the file.
func (p *Plan) objection(ctx context.Context, name string) (string, error) {
	s, err := p.realm.open(ctx, name)
	switch isNil := errors.Is(err, errNil); {
	case isNil && (s.kind == "" || s.kind == p.Kind):
		return "", nil
	case (err == nil || isNil) && s.kind != p.Kind:
		return name + " is not a " + p.Kind + ", as the file is", nil
	case err != nil || s.kind != "bloom":
		return "", err
	}
	switch empty, _, err := p.realm.blank(ctx, s); {
	case refused(err):
		return name + " gives no pieces; it may be a zero value, or of release 0.1.0", nil
	case err != nil || shapeOf(empty) == shapeOf(p.next):
		return "", err
	default:
		return fmt.Sprintf("%s has another shape: %s\n  the file has %s; build it with the -capacity, -fpr, -hash and -seed of the realm's constructor",
			name, shapeOf(empty), shapeOf(p.next)), nil
	}
}

// shapeOf returns all that must agree for a filter's piece to load.
func shapeOf(c content) string {
	filter := c.(*bloom.Filter)
	hash, seed := filter.Hashing()
	return terminal.English.Sprintf("%d bits, %d for each key, %s and the seed %s", filter.Bits(), filter.Hashes(), kinds.Hashes[hash], fmt.Sprint(seed))
}

// function is one of a realm's, with its types as a node spells them.
type function struct{ name, params, results string }

func (f function) takesWhole() bool  { return f.params == ".uverse.realm, []uint8" }
func (f function) takesPieces() bool { return f.params == ".uverse.realm, int, int, []uint8" }

// lookUp gives no types for a function that the realm lacks. It does not use vm/qfuncs,
// which fails on a realm that has a variable whose value is a nil interface.
func (r Realm) lookUp(ctx context.Context, name string) (function, error) {
	answer, err := r.AskContext(ctx, "vm/qeval", r.Path+"."+name)
	if refused(err) {
		return function{name: name}, nil
	}
	params, results, _ := strings.Cut(strings.TrimPrefix(answer, "("+name+" func("), ")")
	return function{name, params, strings.Trim(results, " ()")}, err
}

// chooseFunction returns the function given, or else Load or LoadPiece.
func (p *Plan) chooseFunction(ctx context.Context) (function, error) {
	whole, err := p.realm.lookUp(ctx, cmp.Or(p.Function, "Load"))
	inPieces, failure := p.realm.lookUp(ctx, cmp.Or(p.Function, "LoadPiece"))
	goesWhole, room := whole.takesWhole() && (p.Kind != "bloom" || p.Function != ""), fullSize.sent-callBytes
	switch {
	case err != nil || failure != nil || goesWhole && len(p.Data) <= room:
		return whole, cmp.Or(err, failure)
	case inPieces.takesPieces() && p.next != nil:
		return inPieces, nil
	case goesWhole:
		return whole, errors.New(terminal.English.Sprintf("this %s has %d bytes, and a transaction carries %d; %s", p.Kind, len(p.Data), room, tooLargeAdvice))
	}
	form := whole.name + "(cur realm, data []byte)"
	if p.next != nil {
		form = inPieces.name + "(cur realm, i, n int, data []byte)"
	}
	return whole, fmt.Errorf("%s lacks the function that takes a %s: func %s; name another with -func", p.realm.Path, p.Kind, form)
}

const tooLargeAdvice = "send smaller files to a function that merges them, or a set or counts to one that takes pieces"
