package deploy

import (
	"context"
	"fmt"
	"slices"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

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
	if err := checkPackages(packages); err != nil {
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
		step, err := readStep(ctx, client, p)
		if err != nil {
			return nil, err
		}
		step.Send = options.sends(step.Status)
		step.reads = p.RealmsInInit()
		plan.Steps = append(plan.Steps, step)
	}
	plan.balance, err = client.Balance(ctx)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(plan.Steps, Step.needsPrice) {
		if err := plan.price(ctx, ordered); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

// Sends reports whether there is anything to send.
func (p *Plan) Sends() bool {
	return len(p.stepsToSend()) > 0
}

func (p *Plan) stepsToSend() []Step {
	var steps []Step
	for _, step := range p.Steps {
		if step.Send {
			steps = append(steps, step)
		}
	}
	return steps
}

// sends reports whether a package with that status is to be sent.
func (o Options) sends(status Status) bool {
	switch status {
	case Absent, Stranded:
		return true
	case Held, Outdated:
		return o.Resend
	default:
		return false
	}
}

// checkPackages refuses a package with no code, and packages that would put different code at one path.
func checkPackages(packages []gnopkg.Package) error {
	for _, p := range packages {
		if !hasCode(p) {
			return fmt.Errorf("%s has no .gno file to deploy; tests are not sent", p.Dir)
		}
		first, _ := gnopkg.Find(packages, p.Path)
		if gnopkg.SameCode(first, p) {
			continue
		}
		folder := p.Dir
		if isFolder(first) {
			folder = first.Dir
		}
		return fmt.Errorf("%s would be sent with two different codes, one of them from %s; if that is an earlier release, "+
			"vendor this one beside it with %s", p.Path, folder, nextVersion(p.Path))
	}
	return nil
}

func hasCode(p gnopkg.Package) bool {
	for name := range p.Files {
		if gnopkg.IsCode(name) {
			return true
		}
	}
	return false
}
