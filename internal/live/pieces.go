package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/go/bloom"
	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// inPieces plans to send a filter's difference from the realm's.
func (p *Plan) inPieces(ctx context.Context, variable string, data []byte) error {
	if p.function = p.source.function("LoadPiece", "realm", "int", "int", "[]byte"); p.function == nil {
		return fmt.Errorf("%s lacks the function that takes a filter: func LoadPiece(cur realm, i, n int, data []byte)", p.realm.Path)
	}
	next, err := bloom.Decode(data)
	if err != nil {
		return err
	}
	filter, err := p.realm.findFilter(ctx, p.source.trace("LoadPiece"), variable, next)
	if err != nil {
		return err
	}
	if data, err = p.realm.Pull(ctx, filter.name); err != nil {
		return err
	}
	old, err := bloom.Decode(data)
	if err != nil {
		return err
	}
	p.preface = "The variable " + filter.name + " of " + p.realm.Path
	if old.Equal(next) {
		p.preface += " holds this filter already."
	} else {
		p.weigh(old, next)
	}
	p.run = func(ctx context.Context, out io.Writer) (string, error) {
		for i := range p.Steps {
			if err := p.sendPieces(ctx, out, i, filter); err != nil {
				return "", fmt.Errorf("transaction %d of %d: %w\nThe same command sends only what the chain still lacks", i+1, len(p.Steps), chain.OrInterrupted(ctx, err))
			}
		}
		return "The upload is complete.", nil
	}
	return p.cutToFit(ctx, old, next)
}

// weigh says how many keys old has that next lacks.
func (p *Plan) weigh(old, next *bloom.Filter) {
	union := old.Clone()
	union.Merge(next) // their shapes are equal
	keys := func(f *bloom.Filter) string {
		if f.Count() == math.MaxInt64 { // every bit is set
			return "too many keys to count"
		}
		return terminal.English.Sprintf("about %d keys", f.Count())
	}
	p.preface += " has " + keys(old) + ", and will have " + keys(next) + ".\n"
	const wayThrough = "; check the file with gnosketch query, and if that is meant, give -allow-drop"
	switch dropped := max(1, union.Count()-next.Count()); {
	case union.Equal(next):
		p.preface += "None will be dropped."
	case union.Count() == math.MaxInt64:
		p.preface += "The filters are too full to tell how many will be dropped."
		p.tooMuch = errors.New("this may drop any number of the realm's keys" + wayThrough)
	default:
		if p.preface += terminal.English.Sprintf("About %d will be dropped.", dropped); dropped > old.Count()/10 {
			p.tooMuch = errors.New("this would drop over a tenth of the realm's keys" + wayThrough)
		}
	}
}

// cutToFit cuts finer until every transaction passes its simulation. A realm's
// LoadPiece may take more gas than a cut allows for, and an uplink fewer bytes.
func (p *Plan) cutToFit(ctx context.Context, old, next *bloom.Filter) error {
	limit := size{transactionBytes, transactionGas}
	for c := bestCut(old, next, limit); ; {
		if err := p.adopt(c); err != nil {
			return err
		}
		err := p.simulate(ctx)
		switch {
		case errors.As(err, &std.OutOfGasError{}):
			limit.gas = c.peak.gas * 2 / 3
		case errors.Is(err, errUnread):
			limit.bytes = c.peak.bytes / 3 // a half would only just pass at 0.5 Mbit/s
		default:
			if limit.bytes < transactionBytes {
				p.preface += "\nThe node did not take larger requests in time, so the upload is cut finer."
			}
			return err
		}
		finer := bestCut(old, next, limit)
		if finer.peak.gas >= c.peak.gas && finer.peak.bytes >= c.peak.bytes { // it is down to single pages
			return err
		}
		c = finer
	}
}

// adopt makes a step of each transaction. A realm that keeps track of its uploads
// is told in the first one which pieces will come.
func (p *Plan) adopt(c cut) error {
	p.n, p.Steps = c.n, nil
	for _, pieces := range c.transactions {
		p.Steps = append(p.Steps, Step{pieces: pieces})
	}
	if p.source.function("ExpectPieces", "realm", "string") == nil {
		return nil
	}
	if p.source.function("MissingPieces") != nil && len(p.Steps) == 0 {
		missing, err := p.realm.EvalInt(p.realm.Path, "MissingPieces()")
		if err != nil {
			return err
		}
		if missing > 0 { // from an upload that was given up
			p.Steps = []Step{{}}
		}
	}
	if len(p.Steps) > 0 {
		p.Steps[0].awaited = c.awaited()
	}
	return nil
}

// sendPieces watches the step's first piece on the chain, so that it pays neither twice
// for a piece nor again for a call that has no effect.
func (p *Plan) sendPieces(ctx context.Context, out io.Writer, i int, filter structure) error {
	step := p.Steps[i]
	refuse := func(state func(piece) []byte, why string) error {
		if len(step.pieces) == 0 {
			return nil
		}
		now, err := p.realm.piece(ctx, filter, step.pieces[0].index, p.n)
		if err == nil && bytes.Equal(now, state(step.pieces[0])) {
			return errors.New(why)
		}
		return err
	}
	return p.send(ctx, out, i, func() error {
		return refuse(func(p piece) []byte { return p.data }, "an earlier transaction has brought this piece meanwhile")
	}, func() error {
		return refuse(func(p piece) []byte { return p.old },
			"LoadPiece took the piece, but "+filter.name+" did not change; if it fills another filter, name that with -variable")
	})
}
