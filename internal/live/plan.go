package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// Request is an encoding, and what the user has said of where it goes.
type Request struct {
	Kind               string
	Data               []byte
	Variable, Function string // empty if not given
	AllowDrop          bool
}

// Plan is the transactions that bring an encoding to a realm.
type Plan struct {
	Request  // with the Variable that was found, if any
	realm    Realm
	terms    chain.Terms
	balance  int64
	function function // that takes the bytes
	next     content  // Data, if its kind has pieces
	steps    []step
	preface  string // what they will do
	tooMuch  bool
}

// NewPlan simulates what would meet a request. It signs nothing.
func (r Realm) NewPlan(ctx context.Context, terms chain.Terms, request Request) (p *Plan, err error) {
	p = &Plan{Request: request, realm: r, terms: terms}
	if p.next, err = decode(p.Kind, p.Data); err != nil {
		return nil, err
	} else if p.next != nil {
		p.Data = p.next.Encode() // in the format that the realm will give back
	}
	if p.balance, err = r.Balance(ctx); err != nil {
		return nil, err
	}
	if p.Variable, err = p.chooseVariable(ctx); err != nil {
		return nil, err
	}
	if p.function, err = p.chooseFunction(ctx); err != nil {
		return nil, err
	}
	held, err := p.held(ctx)
	if p.next == nil && chain.TooLarge(err) {
		p.Variable = ""
	} else if err != nil {
		return nil, err
	}
	old, err := decode(p.Kind, held)
	if held == nil && p.next != nil {
		old, err = decode(p.Kind, p.Data)
		old.Reset()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s, which may have changed meanwhile: %w", p.Variable, err)
	}
	same := p.next != nil && bytes.Equal(held, p.Data)
	if p.describe(old, same); p.function.takesPieces() {
		return p, p.cutToFit(ctx, old)
	} else if !same {
		p.steps = []step{{pieces: []piece{{old: held, data: p.Data}}}}
	}
	if err = p.simulate(ctx); errors.As(err, &std.OutOfGasError{}) {
		err = fmt.Errorf("%s needs more gas for this %s than a transaction can have, and nothing was paid; %s", p.function.name, p.Kind, tooLargeAdvice)
	}
	return p, err
}

func (p *Plan) describe(old content, same bool) {
	name, words := p.function.name, "all that it holds now would go"
	p.preface += fmt.Sprintf("This %s goes to the function %s of %s.\n", p.Kind, name, p.realm.Path)
	if p.Variable == "" {
		p.preface += "push finds no " + p.Kind + " there that it can read, so it cannot see what is dropped, or the result."
		return
	} else if old != nil {
		words, p.tooMuch = weigh(old, p.next)
	}
	if words = "Unless " + name + " merges, " + words + "."; same {
		words = "That equals the file already."
	}
	p.preface += fmt.Sprintf("push takes your word that %s fills the variable %s.\n%s", name, p.Variable, words)
}

// cutToFit cuts finer until every transaction passes its simulation. A realm's
// function may take more gas than a cut allows for, and an uplink fewer bytes.
func (p *Plan) cutToFit(ctx context.Context, old content) error {
	if p.Variable == "" {
		return fmt.Errorf(`found no %s to compare the pieces with; name it, as in -variable 'tree.Get("k")'`, p.Kind)
	} else if _, err := p.replacedBy(ctx, []piece{{n: maxExactPieces}}); chain.LacksMethod(err, "EncodePiece") {
		return fmt.Errorf("%s is of a release that has no pieces; send parts with -allow-drop to a Load that merges them", p.Variable)
	}
	limit := fullSize
	for c := bestCut(old, p.next, limit); ; {
		if err := p.adopt(ctx, c); err != nil {
			return err
		}
		err := p.simulate(ctx)
		switch {
		case errors.As(err, &std.OutOfGasError{}):
			limit.gas = c.peak.gas * 2 / 3
		case errors.Is(err, errUnread):
			limit.sent = c.peak.sent / 3 // a half would only just pass at 0.5 Mbit/s
		default:
			if limit.sent < fullSize.sent {
				p.preface += "\nThe node did not take larger requests in time, so the upload is cut finer."
			}
			return err
		}
		finer := bestCut(old, p.next, limit)
		if finer.peak.gas >= c.peak.gas && finer.peak.sent >= c.peak.sent { // it is down to the smallest pieces
			return err
		}
		c = finer
	}
}

// adopt takes a cut's steps. A realm that keeps track of a filter's uploads is told
// in the first one which pieces will come.
func (p *Plan) adopt(ctx context.Context, c cut) error {
	if !c.peak.within(fullSize) {
		return errors.New("too many keys have nearly the same digest for any piece to part them")
	}
	expect, err := p.realm.lookUp(ctx, "ExpectPieces")
	if p.steps = c.steps; p.Kind != "bloom" || expect.params != ".uverse.realm, string" {
		return err
	}
	if !p.Sends() {
		if missing, err := p.realm.eval(ctx, "MissingPieces()"); err != nil && !refused(err) {
			return err
		} else if missing.int() == 0 {
			return nil
		}
		p.steps = []step{{}} // which closes an upload that was given up
	}
	p.steps[0].awaited = c.awaited()
	return nil
}

// Print writes the plan for a terminal.
func (p *Plan) Print(out io.Writer) {
	if fmt.Fprintln(out, p.preface); !p.Sends() {
		return
	}
	var fees, deposits int64
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\ntransaction\tpieces\tbytes\tgas\tfee")
	for i, step := range p.steps {
		size, fee := 0, p.terms.Fee(step.gas).GasFee.Amount
		for _, piece := range step.pieces {
			size += len(piece.data)
		}
		fees, deposits = fees+fee, deposits+step.deposit
		terminal.English.Fprintf(table, "%d\t%d\t%d\t%d\t%s\n", i+1, len(step.pieces), size, step.gas, chain.GNOT(fee))
	}
	table.Flush()
	fmt.Fprintf(out, "\nFees about %s, deposits about %s. %s has %s.\n", chain.GNOT(fees), chain.GNOT(deposits), p.realm.Address(), chain.GNOT(p.balance))
}

// Affordable returns an error if the account could run out halfway.
func (p *Plan) Affordable() error {
	var most int64
	for _, step := range p.steps {
		most += p.terms.Fee(mostGasFactor*step.gas).GasFee.Amount + step.maxDeposit
	}
	return p.realm.Afford(p.balance, most)
}

// Sends reports whether there is anything to send.
func (p *Plan) Sends() bool { return len(p.steps) > 0 }

// DropsTooMuch returns an error if the variable would lose more than the user has allowed.
func (p *Plan) DropsTooMuch() error {
	if !p.tooMuch || p.AllowDrop {
		return nil
	}
	return errors.New("over a tenth of the keys may go or fall; check the file with gnosketch query, and if that is meant, or the function merges, give -allow-drop")
}
