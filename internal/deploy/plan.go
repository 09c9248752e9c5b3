package deploy

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// checksGas allows for what a real chain runs and the rehearsal's does not: its
// realms for namespaces and for the contributor agreement, which take up to 2M.
const checksGas = 3_000_000

// Options are the user's choices.
type Options struct {
	Resend     bool                        // replace the account's held submissions
	MaxDeposit int64                       // the most ugnot that one package may take, or 0
	Confirm    func(context.Context) error // asks for consent to a cost that has risen
}

// Plan is what a deployment would do and cost.
type Plan struct {
	Steps   []Step
	options Options
	client  *chain.Client
	terms   chain.Terms
	balance int64
}

// Step is one package of a plan. Its costs are in ugnot.
type Step struct {
	gnopkg.Package
	Status              Status
	Send                bool
	Gas, Bytes          int64 // as rehearsed
	Fee                 std.Fee
	Deposit, MaxDeposit int64
	meta                vm.PackageMeta // as it was when the plan was made
	reads               []string       // the realms that its initialization calls, which a rehearsal finds empty
}

// NewPlan compares packages with the client's chain, and rehearses those that are
// not live on a throwaway node. It signs nothing with the client's key.
func NewPlan(ctx context.Context, client *chain.Client, terms chain.Terms, packages []gnopkg.Package, options Options) (*Plan, error) {
	if err := agree(packages); err != nil {
		return nil, err
	}
	ordered, err := withChainImports(ctx, client, packages)
	if err != nil {
		return nil, err
	}
	plan := &Plan{options: options, client: client, terms: terms}
	for _, p := range ordered {
		if _, ours := gnopkg.Find(packages, p.Path); !ours {
			continue
		}
		status, meta, err := readStatus(ctx, client, p)
		if err != nil {
			return nil, err
		}
		send := status == Absent || status == Stranded || options.Resend && (status == Held || status == Outdated)
		plan.Steps = append(plan.Steps, Step{Package: p, Status: status, Send: send, meta: meta, reads: p.RealmsInInit()})
	}
	if plan.balance, err = client.Balance(ctx); err != nil {
		return nil, err
	}
	if !plan.has(func(step Step) bool { return step.Send || step.Status == Held }) {
		return plan, nil
	}
	return plan, plan.rehearse(ctx, ordered)
}

// agree refuses packages that would put different code at one path.
func agree(packages []gnopkg.Package) error {
	for _, p := range packages {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(p.Files)), gnopkg.IsCode) {
			return fmt.Errorf("%s has no .gno file to deploy; tests are not sent", p.Dir)
		}
		first, _ := gnopkg.Find(packages, p.Path)
		if gnopkg.SameCode(first, p) {
			continue
		}
		if !isFolder(first) {
			first = p
		}
		return fmt.Errorf("%s would be sent with two different codes, one of them from %s; if that is an earlier release, "+
			"vendor this one beside it with %s", p.Path, first.Dir, nextVersion(p.Path))
	}
	return nil
}

// isFolder reports whether p was read from the user's disk, and not from the release.
func isFolder(p gnopkg.Package) bool { return filepath.IsAbs(p.Dir) }

func (p *Plan) rehearse(ctx context.Context, packages []gnopkg.Package) error {
	node, err := chain.Start(ctx, chain.Options{})
	if err != nil {
		return err
	}
	defer node.Stop()
	receipts, err := node.Install(ctx, nil, packages...)
	if err != nil {
		return fmt.Errorf("in the rehearsal, so nothing was sent: %w", err)
	}
	for i := range p.Steps {
		step := &p.Steps[i]
		step.Gas, step.Bytes = receipts[step.Path].Gas, receipts[step.Path].Bytes
		step.Fee = p.terms.Fee(step.Gas + checksGas)
		step.Deposit, step.MaxDeposit = p.terms.Deposit(step.Bytes)
		if most := p.options.MaxDeposit; most > 0 && (most < step.MaxDeposit || p.blind(*step)) {
			step.MaxDeposit = most
		}
		if step.Status == Held && !step.Send && heldCap(step.meta) < step.Deposit { // the chain still says that it is waiting
			step.Status = Underfunded
		}
	}
	return nil
}

// blind reports whether nothing can show what a step will cost: the rehearsal lacks
// the state that it reads, and a chain that holds code does not run it in a simulation.
func (p *Plan) blind(step Step) bool { return p.terms.HoldsCode && len(step.reads) > 0 }

func (p *Plan) has(match func(Step) bool) bool { return slices.ContainsFunc(p.Steps, match) }

// Sends reports whether there is anything to send.
func (p *Plan) Sends() bool { return p.has(func(step Step) bool { return step.Send }) }

// costs returns the fees, the expected deposits, and the most that both can come to.
func (p *Plan) costs() (fees, deposits, most int64) {
	for _, step := range p.Steps {
		if step.Send {
			fees += step.Fee.GasFee.Amount + p.terms.HoldingPrice
			deposits += step.Deposit
			most += step.MaxDeposit
		}
	}
	return fees, deposits, fees + most
}

// Conflict returns an error if some path is taken, or holds or would hold what cannot
// be approved. Nothing may be sent then, since a package would import that for good.
func (p *Plan) Conflict() error {
	for _, step := range p.Steps {
		switch {
		case step.Send && step.Deposit > step.MaxDeposit:
			return fmt.Errorf("%s takes a deposit of %s, which is over -max-deposit; nothing was sent", step.Path, chain.GNOT(step.Deposit))
		case step.Send && p.blind(step) && p.options.MaxDeposit == 0:
			return p.askForCap(step)
		case step.Send:
		case step.Status == Different || step.Status == Private:
			return fmt.Errorf("%w; nothing was sent.\n%s", step.taken(), step.wayAround())
		case step.Status == Outdated:
			return fmt.Errorf("%s holds a submission of yours with different code; nothing was sent.\n%s. Or give -resend to replace it", step.Path, step.wayAround())
		case step.Status == Underfunded:
			return fmt.Errorf("%s is held with a deposit cap of %s, under which this code, at %s, cannot be approved; nothing was sent.\n"+
				"Give -resend to replace it", step.Path, chain.GNOT(heldCap(step.meta)), chain.GNOT(step.Deposit))
		}
	}
	return nil
}

// askForCap returns the error for a blind step, with a cap that a plain copy would fit under.
func (p *Plan) askForCap(step Step) error {
	bytes := step.Bytes
	for _, realm := range step.reads {
		stored, _ := p.client.Storage(realm) // one that is not yet live has nothing to copy
		bytes += stored
	}
	_, most := p.terms.Deposit(bytes)
	return fmt.Errorf("this chain cannot simulate %s, and under too low a cap it would never be approved; nothing was sent.\n"+
		"Give the most that it may take. A copy of all that it can read today would fit under -max-deposit %s (%s)", step.Path, chain.Ugnot(most), chain.GNOT(most))
}

func (s Step) taken() error {
	if s.Status == Private {
		return fmt.Errorf("%s is private, so the chain would take this different code, and erase the realm's state", s.Path)
	}
	return fmt.Errorf("%s holds different code, and a path cannot be deployed twice", s.Path)
}

func (s Step) wayAround() string {
	if !isFolder(s.Package) {
		return fmt.Sprintf("Give %s to deploy this release beside it, and import that version", nextVersion(s.Path))
	}
	if strings.Contains(s.Dir, vendorFolder(gnopkg.Version)) {
		return fmt.Sprintf("Run gnosketch vendor with %s, and import that version", nextVersion(s.Path))
	}
	return fmt.Sprintf("Restore the code that was deployed, or give the module a new path in %s, such as one that ends in a new /vN", filepath.Join(s.Dir, gnopkg.ModFile))
}

// Affordable returns an error if the account could run out halfway.
func (p *Plan) Affordable() error {
	_, _, most := p.costs()
	return p.client.Afford(p.balance, most)
}
