package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"

	"gnosketch/internal/chain"
)

var errArrived = errors.New("the package has arrived since the plan was made")

// Execute sends the plan's packages in order. It reports on out only what it has
// read back from the chain.
func (p *Plan) Execute(ctx context.Context, out io.Writer) error {
	for _, step := range p.Steps {
		if !step.Send {
			continue
		}
		outcome, err := p.send(ctx, step)
		if err = chain.OrInterrupted(ctx, err); errors.Is(err, chain.ErrInterrupted) || errors.As(err, new(*chain.Unconfirmed)) {
			return fmt.Errorf("%s: %w\nRun the same command again to see. It pays for nothing twice", step.Path, err)
		} else if err != nil {
			return fmt.Errorf("%s: %w\nOnce that is mended, the same command carries on from here", step.Path, err)
		}
		fmt.Fprintf(out, "%s: %s\n", outcome, step.Path)
	}
	return nil
}

func (p *Plan) send(ctx context.Context, step Step) (outcome string, _ error) {
	// The consent may have taken minutes, in which an earlier run's transaction can land.
	stillNeeded := func() error {
		status, meta, err := readStatus(ctx, p.client, step.Package)
		switch {
		case err != nil || status == step.Status && meta.Height == step.meta.Height:
			return err
		case status == Live || status == Held:
			return errArrived
		case status == Different:
			return step.taken()
		case status == Unverified:
			return errors.New("another submission of yours has arrived at this path since the plan was made")
		}
		return nil
	}
	receipt, err := p.client.Submit(ctx, step.Fee, stillNeeded, p.client.AddPackage(step.Package, step.MaxDeposit))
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
