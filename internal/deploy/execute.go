package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

var errArrived = errors.New("the package has arrived since the plan was made")

// Execute sends the plan's packages in order. It reports on out only what it has
// read back from the chain.
func (p *Plan) Execute(ctx context.Context, out io.Writer) error {
	for _, step := range p.Steps {
		if !step.Send {
			continue
		}
		outcome, err := p.send(ctx, step, out)
		if err = chain.OrInterrupted(ctx, err); errors.Is(err, chain.ErrInterrupted) || errors.As(err, new(*chain.Unconfirmed)) {
			return fmt.Errorf("%s: %w\nRun the same command again to see. It pays for nothing twice", step.Path, err)
		} else if err != nil {
			return fmt.Errorf("%s: %w\nOnce that is mended, the same command carries on from here", step.Path, err)
		}
		fmt.Fprintf(out, "%s: %s\n", outcome, step.Path)
	}
	return nil
}

func (p *Plan) send(ctx context.Context, step Step, out io.Writer) (outcome string, _ error) {
	// The consent may have taken minutes, in which an earlier run's transaction can land.
	stillNeeded := func() error {
		status, meta, err := readStatus(ctx, p.client, step.Package)
		switch {
		case err != nil || status == step.Status && meta.Height == step.meta.Height:
			return err
		case status == Live || status == Held:
			return errArrived
		case status == Different || status == Private:
			return Step{Package: step.Package, Status: status}.taken()
		case status == Outdated:
			return errors.New("another submission of yours has arrived at this path since the plan was made")
		}
		return nil
	}
	var receipt chain.Receipt
	err := stillNeeded()
	if err == nil && len(step.reads) > 0 && !p.terms.HoldsCode {
		err = p.reprice(ctx, &step, out)
	}
	if err == nil {
		receipt, err = p.client.Submit(ctx, step.Fee, stillNeeded, p.client.AddPackage(step.Package, step.MaxDeposit))
	}
	if errors.Is(err, errArrived) {
		return "already there", nil
	} else if err != nil {
		return "", err
	}

	meta, err := readMeta(ctx, p.client, step.Path)
	switch {
	case err != nil:
		return "", fmt.Errorf("its transaction is in block %d, but the package could not be read back: %v", receipt.Height, err)
	case meta.Status == vm.PackageStatusLive:
		return "deployed", nil
	case meta.Status == vm.PackageStatusInert:
		return "held for approval", nil
	}
	return "", fmt.Errorf("the node has its transaction in block %d, and yet no package at that path", receipt.Height)
}

// reprice simulates a step whose imports have landed. If it passes what the user
// agreed to, it takes the new figures and asks again.
func (p *Plan) reprice(ctx context.Context, step *Step, out io.Writer) error {
	receipt, err := p.client.Quote(ctx, step.Package)
	if errors.As(err, &std.OutOfGasError{}) {
		return errors.New("on this chain its initialization does not fit in a block; do that work in functions that you call afterwards")
	} else if err != nil {
		return err
	}
	deposit, most := p.terms.Deposit(receipt.Bytes)
	if receipt.Gas <= step.Fee.GasWanted && deposit <= step.MaxDeposit {
		return nil
	}
	// With -yes nobody sees the new figures in time, so the deposit needs some limit.
	limit := cmp.Or(p.options.MaxDeposit, max(step.MaxDeposit, chain.DefaultDepositCap))
	if deposit > limit {
		return fmt.Errorf("on this chain it takes a deposit of %s, which is over the cap of %s; allow that with -max-deposit %s",
			chain.GNOT(deposit), chain.GNOT(limit), chain.Ugnot(most))
	}
	step.Gas, step.Fee, step.MaxDeposit = receipt.Gas, p.terms.Fee(receipt.Gas), min(most, limit)
	terminal.English.Fprintf(out, "\nOn this chain %s costs more than in the rehearsal: %d gas for a fee of %s, and a deposit of %s.\n",
		step.Path, step.Gas, chain.GNOT(step.Fee.GasFee.Amount), chain.GNOT(deposit))
	step.warnOfGas(out)
	return p.options.Confirm(ctx)
}
