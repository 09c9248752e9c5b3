package deploy

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

// Print writes the plan for a terminal.
func (p *Plan) Print(out io.Writer) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "path\taction\tgas\tbytes\tdeposit")
	for _, step := range p.Steps {
		if step.Send {
			terminal.English.Fprintf(table, "%s\t%s\t%d\t%d\t%s\n", step.Path, step.action(), step.Gas, step.Bytes, chain.GNOT(step.Deposit))
		} else {
			fmt.Fprintf(table, "%s\t%s\t\t\t\n", step.Path, step.action())
		}
	}
	table.Flush()

	for _, step := range p.Steps {
		if step.Send {
			p.warn(out, step)
		}
	}
	told := map[string]bool{"": true}
	for _, step := range p.Steps {
		if reason := step.meta.Reason; !told[reason] {
			told[reason] = true
			fmt.Fprintf(out, "\nOf the held code, the chain says: %q.\n", reason)
		}
	}
	if p.has(func(step Step) bool { return step.Status == Held && !step.Send }) {
		fmt.Fprintln(out, "Held code cannot be called or imported until it is approved. Run this again to see whether it has been.")
		fmt.Fprintln(out, "If it is stuck, -resend sends it again for a new fee.")
	}
	if fees, deposits, most := p.costs(); most > 0 {
		fmt.Fprintf(out, "\nFees %s, deposits %s: at most %s in all. %s has %s.\n",
			chain.GNOT(fees), chain.GNOT(deposits), chain.GNOT(most), p.client.Address(), chain.GNOT(p.balance))
		fmt.Fprintf(out, "The fees offer %s, and are paid in full.\n", p.terms.GasPrice)
		if p.terms.HoldsCode {
			fmt.Fprintln(out, "This chain holds new code for approval. It takes each deposit then, so keep that much in the account.")
		}
	}
}

// warn says what a step's figures leave out.
func (p *Plan) warn(out io.Writer, step Step) {
	if len(step.reads) > 0 {
		fmt.Fprintf(out, "\n%s calls %s as it initializes, and the rehearsal had none of that state.\n", step.Path, strings.Join(step.reads, ", "))
		if p.terms.HoldsCode {
			terminal.English.Fprintf(out, "It may cost more. Past about %d gas, which is what an approver pays for, it stays held.\n", approverGas)
		} else {
			fmt.Fprintln(out, "It is simulated on the chain before it is sent, and may cost more.")
		}
	}
	step.warnOfGas(out)
}

// warnOfGas speaks on any chain, since a realm is often tried on one that holds no code.
func (s Step) warnOfGas(out io.Writer) {
	if s.Gas > approverGas {
		terminal.English.Fprintf(out, "\nWarning: %s takes %d gas to initialize. On mainnet an approver pays for about %d, so it may never be approved there.\n"+
			"Do that work in a function that you call afterwards.\n", s.Path, s.Gas, approverGas)
	}
}

func (s Step) action() string {
	switch {
	case s.Status == Absent:
		return "send"
	case s.Send:
		return "send again"
	case s.Status == Live:
		return "skip: unchanged"
	case s.Status == Different:
		return "stop: holds different code"
	case s.Status == Private:
		return "stop: would erase its state"
	case s.Status == Outdated:
		return "stop: held with different code"
	case s.Status == Underfunded:
		return "stop: held with too low a cap"
	}
	return "skip: held for approval"
}
