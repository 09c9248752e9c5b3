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

// Plan is what a deployment would do and cost.
type Plan struct {
	Steps   []Step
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
}

// NewPlan compares packages with the client's chain, and rehearses those that are
// not live on a throwaway node. With resend, it plans to replace the account's
// held submissions too. It signs nothing with the client's key.
func NewPlan(ctx context.Context, client *chain.Client, terms chain.Terms, packages []gnopkg.Package, resend bool) (*Plan, error) {
	if err := agree(packages); err != nil {
		return nil, err
	}
	ordered, err := withChainImports(ctx, client, packages)
	if err != nil {
		return nil, err
	}
	plan := &Plan{client: client, terms: terms}
	for _, p := range ordered {
		if _, ours := gnopkg.Find(packages, p.Path); !ours {
			continue
		}
		status, meta, err := readStatus(ctx, client, p)
		if err != nil {
			return nil, err
		}
		send := status == Absent || status == Stranded || resend && (status == Held || status == Unverified)
		plan.Steps = append(plan.Steps, Step{Package: p, Status: status, Send: send, meta: meta})
	}
	if plan.balance, err = client.Balance(ctx); err != nil {
		return nil, err
	}
	if !plan.has(func(step Step) bool { return step.Status != Live && step.Status != Different }) {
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
		step.MaxDeposit = markedCap(step.Package, step.MaxDeposit)
		if step.Status == Held && heldCap(step.meta) < step.Deposit { // the chain still says that it is waiting
			step.Status = Underfunded
		}
	}
	return nil
}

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

// Conflict returns an error if some path is taken, or holds what cannot be
// approved. Nothing may be sent then, since a package would import that for good.
func (p *Plan) Conflict() error {
	for _, step := range p.Steps {
		switch {
		case step.Send:
		case step.Status == Different:
			return fmt.Errorf("%w; nothing was sent.\n%s", step.taken(), step.wayAround())
		case step.Status == Unverified:
			return fmt.Errorf("%s holds a submission of yours that may be different code%s; nothing was sent.\n"+
				"%s. Or give -resend to replace it, or run this again once it is approved and can be read", step.Path, step.shortfall(), step.wayAround())
		case step.Status == Underfunded:
			return fmt.Errorf("%s is held%s; nothing was sent.\nGive -resend to replace it", step.Path, step.shortfall())
		}
	}
	return nil
}

func (s Step) taken() error {
	return fmt.Errorf("%s holds different code, and a path cannot be deployed twice", s.Path)
}

// shortfall is a clause for a held submission whose cap does not cover the step's deposit.
func (s Step) shortfall() string {
	if most := heldCap(s.meta); most < s.Deposit {
		return fmt.Sprintf(", with a deposit cap of %s under which this code, at %s, cannot be approved", chain.GNOT(most), chain.GNOT(s.Deposit))
	}
	return ""
}

func (s Step) wayAround() string {
	if !isFolder(s.Package) {
		return fmt.Sprintf("Give %s to deploy this release beside it, and import that version", nextVersion(s.Path))
	}
	if strings.Contains(s.Dir, vendorFolder(gnopkg.Version)) {
		return fmt.Sprintf("Run gnosketch vendor with %s, and import that version", nextVersion(s.Path))
	}
	return fmt.Sprintf("Give the module a new path in %s, such as one that ends in a new /vN", filepath.Join(s.Dir, gnopkg.ModFile))
}

// Affordable returns an error if the account could run out halfway.
func (p *Plan) Affordable() error {
	_, _, most := p.costs()
	return p.client.Afford(p.balance, most)
}
