package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// whole plans to send an encoding in one call. Only a filter has pieces.
func (p *Plan) whole(ctx context.Context, variable, kind string, data []byte) error {
	r := p.realm
	if p.function = p.source.function("Load", "realm", "[]byte"); p.function == nil {
		return fmt.Errorf("%s lacks the function that takes a %s: func Load(cur realm, data []byte)", r.Path, kind)
	}
	const wayThrough = "; build a smaller one, or several for a Load that merges them"
	if room := transactionBytes - callBytes; len(data) > room {
		return errors.New(terminal.English.Sprintf("this %s has %d bytes, and a transaction carries %d", kind, len(data), room) + wayThrough)
	}
	watched := func(ctx context.Context) ([]string, error) { return r.mentionedBy(ctx, p.source.trace("Load"), kind) }
	if variable != "" {
		if _, err := r.eval(ctx, variable); err != nil { // it may be nil until Load
			return fmt.Errorf("cannot read %s: %s", variable, chain.Cause(err))
		}
		watched = func(context.Context) ([]string, error) { return []string{variable}, nil }
	}
	names, err := watched(ctx)
	if err != nil {
		return err
	}
	p.preface = fmt.Sprintf("This %s goes to the function Load of %s.", kind, r.Path)
	if len(names) > 0 {
		p.preface += "\nUnless Load merges, it drops all that " + strings.Join(names, " or ") + " holds now."
	}
	p.Steps = []Step{{pieces: []piece{{data: data}}}}

	// Load can do anything with the bytes, so the outcome is what the variables show.
	p.run = func(ctx context.Context, out io.Writer) (string, error) {
		before := map[string]string{}
		for _, name := range names {
			before[name], _ = r.stamp(ctx, name) // a nil one has none
		}
		if err := p.send(ctx, out, 0, nil, nil); err != nil {
			return "", chain.OrInterrupted(ctx, err)
		}
		names, err := watched(ctx)
		if err != nil || len(names) == 0 {
			return "Load has run. push cannot see what it did with the " + kind + ".", nil
		}
		return r.outcome(ctx, names, before, data)
	}

	if err = p.simulate(ctx); errors.As(err, &std.OutOfGasError{}) {
		return fmt.Errorf("the realm's Load needs more gas for this %s than a transaction can have, and nothing was paid%s", kind, wayThrough)
	} else if err != nil {
		return fmt.Errorf("sending this %s to Load: %w", kind, err)
	}
	return nil
}

// outcome says what Load did to the variables, given their stamps before it.
func (r Realm) outcome(ctx context.Context, names []string, before map[string]string, data []byte) (string, error) {
	var lines []string
	for _, name := range names {
		now, err := r.stamp(ctx, name)
		if held, _ := r.Pull(ctx, name); bytes.Equal(held, data) {
			lines = append(lines, "The variable "+name+" now equals the file.")
		} else if err != nil {
			return "", fmt.Errorf("the realm's Load has run, but then: %w", err)
		} else if now != before[name] {
			lines = append(lines, "The variable "+name+" has changed. It differs from the file, as it would after a merge.")
		}
	}
	if lines == nil {
		return "", fmt.Errorf("the realm's Load has run, but %s did not change; if it fills another structure, name that with -variable", strings.Join(names, " and "))
	}
	return strings.Join(lines, "\n"), nil
}
