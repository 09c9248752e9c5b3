package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// reprice simulates a step whose imports have landed. If it passes what the user
// agreed to, it takes the new figures and asks again.
func (p *Plan) reprice(ctx context.Context, step *Step, out io.Writer) error {
	receipt, err := p.client.Quote(ctx, step.Package)
	if errors.As(err, &std.OutOfGasError{}) {
		return errors.New("on this chain its initialization does not fit in a block; do that work in functions that you call afterwards")
	}
	if err != nil {
		return err
	}
	deposit, most := p.terms.Deposit(receipt.Bytes)
	if receipt.Gas <= step.Fee.GasWanted && deposit <= step.MaxDeposit {
		return nil
	}
	limit := p.depositLimit(*step)
	if deposit > limit {
		return fmt.Errorf("on this chain it takes a deposit of %s, which is over the cap of %s; allow that with -max-deposit %s",
			chain.GNOT(deposit), chain.GNOT(limit), chain.Ugnot(most))
	}

	step.Gas = receipt.Gas
	step.Fee = p.terms.Fee(receipt.Gas)
	step.MaxDeposit = min(most, limit)
	terminal.English.Fprintf(out, "\nOn this chain %s costs more than in the rehearsal: %d gas for a fee of %s, and a deposit of %s.\n",
		step.Path, step.Gas, chain.GNOT(step.Fee.GasFee.Amount), chain.GNOT(deposit))
	step.warnOfGas(out)
	return p.options.Confirm(ctx)
}

// depositLimit returns how far a step's deposit may rise. With -yes nobody sees the
// new figures in time, so it needs a limit even if the user gave none.
func (p *Plan) depositLimit(step Step) int64 {
	if p.options.MaxDeposit > 0 {
		return p.options.MaxDeposit
	}
	return max(step.MaxDeposit, chain.DefaultDepositCap)
}
