package live

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// A step is first simulated before the earlier ones have landed, and they reshape a set's
// tree. So it may store a little more, and its gas is measured again, up to a limit.
const spareBytes, mostGasFactor = 4096, 3

// step is one transaction.
type step struct {
	pieces                   []piece
	awaited                  string // for ExpectPieces; empty if that is not called
	gas, deposit, maxDeposit int64
}

// errUnread marks a simulation that had no answer from the chain.
var errUnread = errors.New("the node did not take the request; it must read one within 10 seconds, so the uplink may be too slow")

func (p *Plan) simulate(ctx context.Context) error {
	if p.Sends() && p.balance == 0 { // nor could it be simulated
		return fmt.Errorf("%s has no GNOT on this chain", p.realm.Address())
	}
	for i := range p.steps {
		step := &p.steps[i]
		receipt, err := p.realm.Estimate(ctx, p.messages(*step, p.balance)...)
		if err == nil {
			err = p.returnedError(*step, receipt)
		} else if !refused(err) {
			if _, down := p.realm.Height(ctx); down == nil { // it does take a small one
				err = fmt.Errorf("%w (%w)", errUnread, err)
			}
		}
		if err != nil {
			return fmt.Errorf("%s failed in a simulation, so nothing was paid: %w", p.function.name, err)
		}
		if receipt.Gas+receipt.Gas/10 > chain.BlockGas {
			return fmt.Errorf("a transaction needs nearly a whole block: %w", std.OutOfGasError{})
		}
		step.gas = receipt.Gas
		step.deposit, _ = p.terms.Deposit(receipt.Bytes)
		_, step.maxDeposit = p.terms.Deposit(receipt.Stored + spareBytes) // the cap is for each call, whatever another frees
	}
	return nil
}

// returnedError finds the refusal of a function that returns one.
func (p *Plan) returnedError(s step, receipt chain.Receipt) error {
	if results := strings.Split(p.function.results, ", "); results[len(results)-1] == ".uverse.error" {
		if text := chain.ReturnedError(receipt.Result, len(s.pieces), len(results)); text != "" {
			return fmt.Errorf("%s returned an error: %.200q", p.function.name, text)
		}
	}
	return nil
}

func (p *Plan) messages(s step, maxDeposit int64) (msgs []std.Msg) {
	call := func(function string, args ...string) {
		msgs = append(msgs, vm.MsgCall{Caller: p.realm.Address(), PkgPath: p.realm.Path, Func: function, Args: args, MaxDeposit: chain.Ugnot(maxDeposit)})
	}
	if s.awaited != "" {
		call("ExpectPieces", s.awaited)
	}
	for _, piece := range s.pieces {
		if data := base64.StdEncoding.EncodeToString(piece.data); piece.n == 0 {
			call(p.function.name, data)
		} else {
			call(p.function.name, strconv.Itoa(piece.i), strconv.Itoa(piece.n), data)
		}
	}
	return msgs
}

// Execute sends the steps in order, reports each on out, and then reads the variable back.
func (p *Plan) Execute(ctx context.Context, out io.Writer) error {
	for i, step := range p.steps {
		receipt, err := p.send(ctx, step)
		if err = chain.OrInterrupted(ctx, err); err != nil && p.function.takesPieces() {
			return fmt.Errorf("transaction %d of %d: %w\nThe same command sends only what the chain still lacks", i+1, len(p.steps), err)
		} else if err != nil {
			return err
		}
		terminal.English.Fprintf(out, "sent %d of %d: block %s, %d gas\n", i+1, len(p.steps), fmt.Sprint(receipt.Height), receipt.Gas)
	}
	switch held, err := p.held(ctx); {
	case err != nil:
		return fmt.Errorf("all was sent, but the result is not known: %w", chain.OrInterrupted(ctx, err))
	case p.Variable == "":
		fmt.Fprintf(out, "%s has run. push cannot see the result.\n", p.function.name)
	case bytes.Equal(held, p.Data):
		fmt.Fprintf(out, "The variable %s now equals the file.\n", p.Variable)
	case p.function.takesWhole():
		fmt.Fprintf(out, "The variable %s has changed. It differs from the file, as it would after a merge.\n", p.Variable)
	default:
		return fmt.Errorf("all was sent, but %s differs from the file: other calls have changed it meanwhile, or %s does not just load its pieces; -dry-run shows by how much",
			p.Variable, p.function.name)
	}
	return nil
}

// send reads what a step replaces, just before it and after. So it drops nothing
// that the plan did not show, and does not go on paying for calls that have no effect.
func (p *Plan) send(ctx context.Context, s step) (chain.Receipt, error) {
	isOld := func(p piece, now []byte) bool { return now == nil || bytes.Equal(now, p.old) }
	isNew := func(p piece, now []byte) bool { return bytes.Equal(now, p.data) }
	if trial, err := p.realm.Estimate(ctx, p.messages(s, s.maxDeposit)...); err == nil { // or else Submit says why
		s.gas = min(trial.Gas, mostGasFactor*s.gas)
	}
	var before [][]byte
	receipt, err := p.realm.Submit(ctx, p.terms.Fee(s.gas), func() (err error) {
		switch before, err = p.replacedBy(ctx, s.pieces); {
		case err != nil || before == nil || p.next == nil:
		case slices.EqualFunc(s.pieces, before, isNew):
			err = errors.New("an earlier transaction has brought this meanwhile")
		case !slices.EqualFunc(s.pieces, before, isOld) && !p.AllowDrop:
			err = fmt.Errorf("%s has changed since the plan, so this was not sent; run push again for a new plan, or give -allow-drop to replace whatever comes", p.Variable)
		}
		return err
	}, p.messages(s, s.maxDeposit)...)
	if err != nil {
		return receipt, err
	}
	after, err := p.replacedBy(ctx, s.pieces)
	if err == nil && slices.EqualFunc(before, after, bytes.Equal) && after != nil && !slices.EqualFunc(s.pieces, after, isNew) {
		err = fmt.Errorf("%s has run, but %s did not change; if it fills another variable, name that with -variable", p.function.name, p.Variable)
	}
	if err = cmp.Or(p.returnedError(s, receipt), err); err != nil {
		err = fmt.Errorf("%w (the transaction is in block %d, and was paid for)", err, receipt.Height)
	}
	return receipt, err
}

// replacedBy returns what the variable has now in the place of each piece, from one query.
func (p *Plan) replacedBy(ctx context.Context, pieces []piece) (now [][]byte, _ error) {
	if p.Variable == "" || pieces == nil {
		return nil, nil
	} else if p.function.takesWhole() {
		held, err := p.held(ctx)
		return [][]byte{held}, err
	}
	variable, err := p.realm.open(ctx, p.Variable)
	if errors.Is(err, errNil) {
		return make([][]byte, len(pieces)), nil
	} else if err != nil {
		return nil, err
	}
	var calls []string
	for _, piece := range pieces {
		calls = append(calls, "func(data []byte, _ error) any { return data }("+variable.call(encodePiece, piece.i, piece.n)+")")
	}
	list, err := p.realm.eval(ctx, "[]any{"+strings.Join(calls, ", ")+"}")
	for _, item := range list.base().List {
		now = append(now, item.base().Data)
	}
	return now, err
}

// held returns the variable's encoding, from one reading, or nil for a nil variable.
func (p *Plan) held(ctx context.Context) (data []byte, err error) {
	if p.Variable != "" {
		data, _, err = p.realm.read(ctx, p.Variable)
	}
	if errors.Is(err, errNil) {
		return nil, nil
	}
	return data, err
}
