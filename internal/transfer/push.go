package transfer

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/go/bloom"
	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// spareBytes allows for what a simulation cannot show: it runs before the earlier
// steps have landed, and in its sum one call's refund hides what another stores.
const spareBytes = 1024

// Plan is the transactions that make a realm's filter equal to another.
type Plan struct {
	Steps    []Step
	realm    Realm
	variable string
	terms    chain.Terms
	balance  int64
	n        int
}

// Step is one transaction.
type Step struct {
	pieces     []piece
	awaited    string // for ExpectPieces; empty if that is not called
	gas, bytes int64  // as simulated
}

// NewPlan compares next with the realm's filter, and simulates what would send
// the difference. It signs nothing. If variable is empty, it looks for the filter.
func (r Realm) NewPlan(ctx context.Context, terms chain.Terms, variable string, next *bloom.Filter) (*Plan, error) {
	if _, ok := r.loadPiece(); !ok {
		return nil, fmt.Errorf("%s lacks the function that takes a filter: func LoadPiece(cur realm, i, n int, data []byte)", r.Path)
	}
	variable, err := r.findFilter(ctx, variable, next)
	if err != nil {
		return nil, err
	}
	data, err := r.Pull(ctx, variable)
	if err != nil {
		return nil, err
	}
	old, err := bloom.Decode(data)
	if err != nil {
		return nil, err
	}
	p := &Plan{realm: r, variable: variable, terms: terms}
	if p.balance, err = r.Balance(ctx); err != nil {
		return nil, err
	}

	// A realm's LoadPiece may do more than the cut allows for.
	for c := bestCut(old, next, transactionGas); ; {
		if err := p.adopt(c); err != nil {
			return nil, err
		}
		if len(p.Steps) > 0 && p.balance == 0 { // nor could it be simulated
			return nil, fmt.Errorf("%s has no GNOT on this chain", r.Address())
		}
		err := p.simulate(ctx)
		if !errors.As(err, &std.OutOfGasError{}) {
			return p, err
		}
		finer := bestCut(old, next, c.peak*2/3)
		if finer.peak >= c.peak { // it is down to single pages
			return nil, err
		}
		c = finer
	}
}

func (r Realm) loadPiece() (vm.FunctionSignature, bool) {
	return r.function("LoadPiece", "realm", "int", "int", "[]uint8")
}

// adopt makes a step of each transaction. A realm that keeps track of its uploads
// is told in the first one which pieces will come.
func (p *Plan) adopt(c cut) error {
	p.n, p.Steps = c.n, nil
	for _, pieces := range c.transactions {
		p.Steps = append(p.Steps, Step{pieces: pieces})
	}
	if _, ok := p.realm.function("ExpectPieces", "realm", "string"); !ok {
		return nil
	}
	if _, ok := p.realm.function("MissingPieces"); ok && len(p.Steps) == 0 {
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

func (p *Plan) simulate(ctx context.Context) error {
	for i, step := range p.Steps {
		receipt, err := p.realm.Estimate(ctx, p.messages(step, p.balance)...)
		if err == nil {
			err = p.returnedError(receipt)
		}
		if err != nil {
			return fmt.Errorf("in a simulation, so nothing was paid: %w", err)
		}
		if receipt.Gas+receipt.Gas/10 > chain.BlockGas {
			return fmt.Errorf("a transaction needs nearly a whole block: %w", std.OutOfGasError{})
		}
		p.Steps[i].gas, p.Steps[i].bytes = receipt.Gas, receipt.Bytes
	}
	return nil
}

// returnedError finds the refusal of a LoadPiece that returns one, which a chain counts as success.
func (p *Plan) returnedError(receipt chain.Receipt) error {
	if f, _ := p.realm.loadPiece(); len(f.Results) != 1 || !chain.IsErrorType(f.Results[0].Type) {
		return nil
	}
	if result := strings.TrimSpace(strings.ReplaceAll(receipt.Result, "(undefined)", "")); result != "" {
		return fmt.Errorf("LoadPiece returned an error: %.200q", result)
	}
	return nil
}

func (p *Plan) messages(step Step, maxDeposit int64) (msgs []std.Msg) {
	call := func(function string, args ...string) {
		msgs = append(msgs, vm.MsgCall{Caller: p.realm.Address(), PkgPath: p.realm.Path, Func: function, Args: args, MaxDeposit: chain.Ugnot(maxDeposit)})
	}
	if step.awaited != "" {
		call("ExpectPieces", step.awaited)
	}
	for _, piece := range step.pieces {
		call("LoadPiece", strconv.Itoa(piece.index), strconv.Itoa(p.n), base64.StdEncoding.EncodeToString(piece.data))
	}
	return msgs
}

// maxDeposit caps each call of a step.
func (p *Plan) maxDeposit(step Step) int64 {
	_, most := p.terms.Deposit(max(step.bytes, 0) + spareBytes)
	return most
}

// costs returns the fees and the expected deposits.
func (p *Plan) costs() (fees, deposits int64) {
	for _, step := range p.Steps {
		deposit, _ := p.terms.Deposit(step.bytes)
		fees, deposits = fees+p.terms.Fee(step.gas).GasFee.Amount, deposits+deposit
	}
	return fees, deposits
}

// Print writes the plan for a terminal.
func (p *Plan) Print(out io.Writer) {
	if len(p.Steps) == 0 {
		fmt.Fprintf(out, "The variable %s of %s holds this filter already.\n", p.variable, p.realm.Path)
		return
	}
	fmt.Fprintf(out, "The variable %s of %s lacks:\n\n", p.variable, p.realm.Path)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "transaction\tpieces\tbytes\tgas\tfee")
	for i, step := range p.Steps {
		size := 0
		for _, piece := range step.pieces {
			size += len(piece.data)
		}
		terminal.English.Fprintf(table, "%d\t%d\t%d\t%d\t%s\n", i+1, len(step.pieces), size, step.gas, chain.GNOT(p.terms.Fee(step.gas).GasFee.Amount))
	}
	table.Flush()
	fees, deposits := p.costs()
	fmt.Fprintf(out, "\nFees %s, deposits about %s. %s has %s.\n", chain.GNOT(fees), chain.GNOT(deposits), p.realm.Address(), chain.GNOT(p.balance))
}

// Affordable returns an error if the account could run out halfway.
func (p *Plan) Affordable() error {
	var most int64
	for _, step := range p.Steps {
		most += p.terms.Fee(step.gas).GasFee.Amount + p.maxDeposit(step)
	}
	return p.realm.Afford(p.balance, most)
}

// Sends reports whether there is anything to send.
func (p *Plan) Sends() bool { return len(p.Steps) > 0 }

// Execute sends the steps in order, and reports each on out.
func (p *Plan) Execute(ctx context.Context, out io.Writer) error {
	for i, step := range p.Steps {
		receipt, err := p.send(ctx, step)
		if err != nil {
			return fmt.Errorf("transaction %d of %d: %w\nThe same command sends only what the chain still lacks", i+1, len(p.Steps), chain.OrInterrupted(ctx, err))
		}
		terminal.English.Fprintf(out, "sent %d of %d: block %s, %d gas\n", i+1, len(p.Steps), fmt.Sprint(receipt.Height), receipt.Gas)
	}
	fmt.Fprintln(out, "The upload is complete.")
	return nil
}

// send watches the step's first piece on the chain, so that it pays neither twice
// for a piece nor again for a call that has no effect.
func (p *Plan) send(ctx context.Context, step Step) (chain.Receipt, error) {
	refuse := func(state func(piece) []byte, why string) error {
		if len(step.pieces) == 0 {
			return nil
		}
		now, err := p.realm.piece(ctx, p.variable, step.pieces[0].index, p.n)
		if err == nil && bytes.Equal(now, state(step.pieces[0])) {
			return errors.New(why)
		}
		return err
	}
	receipt, err := p.realm.Submit(ctx, p.terms.Fee(step.gas), func() error {
		return refuse(func(p piece) []byte { return p.data }, "an earlier transaction has brought this piece meanwhile")
	}, p.messages(step, p.maxDeposit(step))...)
	if err != nil {
		return receipt, err
	}
	return receipt, refuse(func(p piece) []byte { return p.old },
		"LoadPiece took the piece, but "+p.variable+" did not change; if it fills another filter, name that with -variable")
}
