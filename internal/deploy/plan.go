package deploy

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/gnolang/gno/gno.land/pkg/gnoland/ugnot"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"gnosketch/internal/chain"
	"gnosketch/internal/source"
)

// checksGas allows for what a real chain runs and the rehearsal's does not: its
// realms for namespaces and for the contributor agreement.
const checksGas = 3_000_000

// Plan is what a deployment would do and cost.
type Plan struct {
	Steps   []Step
	client  *chain.Client
	terms   chain.Terms
	balance int64
}

// Step is one package of a plan. Only an Absent one has costs, which are in ugnot.
type Step struct {
	source.Package
	Status     Status
	Gas, Bytes int64 // as rehearsed
	Fee        std.Fee
	Deposit    int64
}

// maxDeposit leaves room for what depends on the deployer and the height.
func (s Step) maxDeposit() int64 { return s.Deposit + s.Deposit/20 + 1 }

// NewPlan compares packages, which are in dependency order, with the client's
// chain, and rehearses the missing ones on a throwaway node. It signs nothing
// with the client's key.
func NewPlan(ctx context.Context, client *chain.Client, terms chain.Terms, packages []source.Package) (*Plan, error) {
	plan := &Plan{client: client, terms: terms}
	var lacking []string
	for _, p := range packages {
		if p.Dir == "" { // gno's own, which is not ours to deploy
			meta, err := readMeta(client, p.Path)
			if err != nil {
				return nil, err
			}
			if meta.Status != vm.PackageStatusLive {
				lacking = append(lacking, p.Path)
			}
			continue
		}
		status, err := readStatus(client, p)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", p.Path, err)
		}
		plan.Steps = append(plan.Steps, Step{Package: p, Status: status})
	}
	if len(lacking) > 0 {
		return nil, fmt.Errorf("the demo imports packages that this chain lacks: %s", strings.Join(lacking, ", "))
	}
	balance, _, err := client.QueryBalance(client.Address())
	if err != nil {
		return nil, err
	}
	plan.balance = balance.AmountOf(ugnot.Denom)
	if plan.Count(Absent) == 0 {
		return plan, nil
	}
	return plan, plan.rehearse(ctx, packages)
}

func (p *Plan) rehearse(ctx context.Context, packages []source.Package) error {
	node, err := chain.Start(ctx, chain.Options{})
	if err != nil {
		return err
	}
	defer node.Stop()
	receipts, err := node.Install(ctx, nil, packages...)
	if err != nil {
		return fmt.Errorf("in the rehearsal: %w", err)
	}
	for i, step := range p.Steps {
		if step.Status != Absent {
			continue
		}
		step.Gas, step.Bytes = receipts[step.Path].Gas, receipts[step.Path].Bytes
		step.Fee = p.terms.Fee(step.Gas + checksGas)
		step.Deposit = step.Bytes * p.terms.BytePrice
		p.Steps[i] = step
	}
	return nil
}

// Count returns the number of steps with a status.
func (p *Plan) Count(status Status) (n int) {
	for _, step := range p.Steps {
		if step.Status == status {
			n++
		}
	}
	return n
}

// costs returns the fees, the expected deposits, and the most that both can come to.
func (p *Plan) costs() (fees, deposits, most int64) {
	for _, step := range p.Steps {
		if step.Status == Absent {
			fees += step.Fee.GasFee.Amount + p.terms.HoldingPrice
			deposits += step.Deposit
			most += step.maxDeposit()
		}
	}
	return fees, deposits, fees + most
}

// Print writes the plan for a terminal.
func (p *Plan) Print(out io.Writer) {
	printer, table := message.NewPrinter(language.English), tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "path\taction\tgas\tbytes\tdeposit")
	for _, step := range p.Steps {
		if step.Status == Absent {
			printer.Fprintf(table, "%s\tsend\t%d\t%d\t%s\n", step.Path, step.Gas, step.Bytes, chain.GNOT(step.Deposit))
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t\t\t\n", step.Path, map[Status]string{
			Live: "skip: unchanged", Held: "skip: held for approval", Different: "stop: holds different code",
		}[step.Status])
	}
	table.Flush()

	if fees, deposits, most := p.costs(); most > 0 {
		fmt.Fprintf(out, "\nFees %s, deposits %s: at most %s in all. %s has %s.\n",
			chain.GNOT(fees), chain.GNOT(deposits), chain.GNOT(most), p.client.Address(), chain.GNOT(p.balance))
		if p.terms.HoldsCode {
			fmt.Fprintln(out, "This chain holds new code for approval. It takes each deposit then, so keep that much in the account.")
		}
	}
	if p.Count(Held) > 0 {
		fmt.Fprintln(out, "\nHeld code cannot be read or imported until it is approved. Run this again then, to check it.")
	}
}

// Conflict returns an error if some path is taken. Nothing may be sent then,
// since a package would import the other code for good.
func (p *Plan) Conflict() error {
	for _, step := range p.Steps {
		if step.Status == Different {
			return fmt.Errorf("%s holds different code, and a path cannot be deployed twice; nothing was sent", step.Path)
		}
	}
	return nil
}

// Affordable returns an error if the account could run out halfway.
func (p *Plan) Affordable() error {
	if _, _, most := p.costs(); p.balance < most {
		return fmt.Errorf("%s has %s and needs up to %s", p.client.Address(), chain.GNOT(p.balance), chain.GNOT(most))
	}
	return nil
}

// Execute sends the absent packages in order, and reports each on out. It
// simulates each first, so that a refusal costs nothing.
func (p *Plan) Execute(ctx context.Context, out io.Writer) error {
	for _, step := range p.Steps {
		if step.Status != Absent {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		held, err := p.send(ctx, step)
		if err != nil {
			return fmt.Errorf("%s: %w\nOnce that is mended, the same command carries on from here", step.Path, err)
		}
		if held {
			fmt.Fprintln(out, "held for approval:", step.Path)
		} else {
			fmt.Fprintln(out, "deployed:", step.Path)
		}
	}
	return nil
}

// send reports whether the chain holds the package for approval.
func (p *Plan) send(ctx context.Context, step Step) (held bool, err error) {
	if _, err := p.client.Submit(ctx, step.Fee, nil, p.client.AddPackage(step.Package, step.maxDeposit())); err != nil {
		return false, err
	}
	meta, err := readMeta(p.client, step.Path)
	return meta.Status == vm.PackageStatusInert, err
}
