package live

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"go/ast"
	"io"
	"strconv"
	"text/tabwriter"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// spareBytes allows for what a simulation cannot show: it runs before the earlier
// steps have landed, and in its sum one call's refund hides what another stores.
const spareBytes = 1024

// Plan is the transactions that bring an encoding to a realm.
type Plan struct {
	Steps    []Step
	realm    Realm
	terms    chain.Terms
	balance  int64
	source   source
	function *ast.FuncDecl // that takes the bytes
	n        int           // pieces in the cut; 0 if the encoding goes whole
	preface  string        // what the steps will do
	tooMuch  error

	// run sends the steps, and returns what it has seen them do.
	run func(context.Context, io.Writer) (string, error)
}

// Step is one transaction.
type Step struct {
	pieces     []piece
	awaited    string // for ExpectPieces; empty if that is not called
	gas, bytes int64  // as simulated
}

// NewPlan simulates what would send an encoding of that kind. It signs nothing.
// If variable is empty, it looks for the structure that the realm will fill.
func (r Realm) NewPlan(ctx context.Context, terms chain.Terms, variable, kind string, data []byte) (p *Plan, err error) {
	p = &Plan{realm: r, terms: terms}
	if p.balance, err = r.Balance(ctx); err != nil {
		return nil, err
	}
	if p.source, err = r.source(ctx); err != nil {
		return nil, err
	}
	if kind == "bloom" {
		return p, p.inPieces(ctx, variable, data)
	}
	return p, p.whole(ctx, variable, kind, data)
}

// errUnread marks a simulation that had no answer from the chain.
var errUnread = errors.New("the node did not take the request; it must read one within 10 seconds, so the uplink may be too slow")

func (p *Plan) simulate(ctx context.Context) error {
	if p.Sends() && p.balance == 0 { // nor could it be simulated
		return fmt.Errorf("%s has no GNOT on this chain", p.realm.Address())
	}
	for i, step := range p.Steps {
		receipt, err := p.realm.Estimate(ctx, p.messages(step, p.balance)...)
		if err == nil {
			err = p.returnedError(step, receipt)
		} else if !refused(err) {
			if _, down := p.realm.Height(ctx); down == nil { // it does take a small one
				err = fmt.Errorf("%w (%w)", errUnread, err)
			}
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

// returnedError finds the refusal of a function that returns one.
func (p *Plan) returnedError(step Step, receipt chain.Receipt) error {
	if results := typesOf(p.function.Type.Results); len(results) > 0 && results[len(results)-1] == "error" {
		if text := chain.ReturnedError(receipt.Result, len(step.pieces), len(results)); text != "" {
			return fmt.Errorf("%s returned an error: %.200q", p.function.Name, text)
		}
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
		var place []string
		if p.n > 0 {
			place = []string{strconv.Itoa(piece.index), strconv.Itoa(p.n)}
		}
		call(p.function.Name.Name, append(place, base64.StdEncoding.EncodeToString(piece.data))...)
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
	if fmt.Fprintln(out, p.preface); !p.Sends() {
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\ntransaction\tpieces\tbytes\tgas\tfee")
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

// DropsTooMuch returns an error if a filter would lose more keys than a user expects.
func (p *Plan) DropsTooMuch() error { return p.tooMuch }

// Execute sends the steps in order, and reports each on out.
func (p *Plan) Execute(ctx context.Context, out io.Writer) error {
	outcome, err := p.run(ctx, out)
	if err == nil {
		fmt.Fprintln(out, outcome)
	}
	return err
}

// send submits step i, unless guard stops it. It reports the step once check has passed.
func (p *Plan) send(ctx context.Context, out io.Writer, i int, guard, check func() error) error {
	step := p.Steps[i]
	receipt, err := p.realm.Submit(ctx, p.terms.Fee(step.gas), guard, p.messages(step, p.maxDeposit(step))...)
	if err != nil {
		return err
	}
	if err = p.returnedError(step, receipt); err == nil && check != nil {
		err = check()
	}
	if err != nil {
		return fmt.Errorf("%w (the transaction is in block %d, and was paid for)", err, receipt.Height)
	}
	terminal.English.Fprintf(out, "sent %d of %d: block %s, %d gas\n", i+1, len(p.Steps), fmt.Sprint(receipt.Height), receipt.Gas)
	return nil
}
