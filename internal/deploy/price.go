package deploy

import (
	"context"
	"fmt"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// checksGas allows for what a real chain runs and the rehearsal's does not: its
// realms for namespaces and for the contributor agreement, which take up to 2M.
const checksGas = 3_000_000

// needsPrice reports whether a step will be sent, or is held under a cap that may be too low.
func (s Step) needsPrice() bool {
	return s.Send || s.Status == Held
}

// price fills in the steps' costs from a rehearsal of packages.
func (p *Plan) price(ctx context.Context, packages []gnopkg.Package) error {
	receipts, err := rehearse(ctx, packages)
	if err != nil {
		return err
	}
	for i, step := range p.Steps {
		p.Steps[i] = p.priced(step, receipts[step.Path])
	}
	return nil
}

// rehearse deploys packages on a throwaway node, and returns the receipts by path.
func rehearse(ctx context.Context, packages []gnopkg.Package) (map[string]chain.Receipt, error) {
	node, err := chain.Start(ctx, chain.Options{})
	if err != nil {
		return nil, err
	}
	defer node.Stop()
	receipts, err := node.Install(ctx, nil, packages...)
	if err != nil {
		return nil, fmt.Errorf("in the rehearsal, so nothing was sent: %w", err)
	}
	return receipts, nil
}

func (p *Plan) priced(step Step, receipt chain.Receipt) Step {
	step.Gas = receipt.Gas
	step.Bytes = receipt.Bytes
	step.Fee = p.terms.Fee(step.Gas + checksGas)
	step.Deposit, step.MaxDeposit = p.terms.Deposit(step.Bytes)

	usersCap := p.options.MaxDeposit
	if usersCap > 0 && (usersCap < step.MaxDeposit || p.blind(step)) {
		step.MaxDeposit = usersCap
	}
	staysHeld := step.Status == Held && !step.Send
	if staysHeld && heldCap(step.meta) < step.Deposit { // the chain still says that it is waiting
		step.Status = Underfunded
	}
	return step
}

// blind reports whether nothing can show what a step will cost: the rehearsal lacks
// the state that it reads, and a chain that holds code does not run it in a simulation.
func (p *Plan) blind(step Step) bool {
	return p.terms.HoldsCode && len(step.reads) > 0
}

// costs are the sums for a whole plan, in ugnot.
type costs struct {
	fees     int64
	deposits int64 // as expected
	most     int64 // what both can come to
}

func (p *Plan) costs() costs {
	var sum costs
	for _, step := range p.stepsToSend() {
		fee := step.Fee.GasFee.Amount + p.terms.HoldingPrice
		sum.fees += fee
		sum.deposits += step.Deposit
		sum.most += fee + step.MaxDeposit
	}
	return sum
}

// Affordable returns an error if the account could run out halfway.
func (p *Plan) Affordable() error {
	return p.client.Afford(p.balance, p.costs().most)
}
