package deploy

import (
	"fmt"
	"path/filepath"
	"strings"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Conflict returns an error if some path is taken, or holds or would hold what cannot
// be approved. Nothing may be sent then, since a package would import that for good.
func (p *Plan) Conflict() error {
	for _, step := range p.Steps {
		var err error
		if step.Send {
			err = p.checkCap(step)
		} else {
			err = step.checkSkipped()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkCap refuses to send a step whose deposit is over its cap, or may be.
func (p *Plan) checkCap(step Step) error {
	if step.Deposit > step.MaxDeposit {
		return fmt.Errorf("%s takes a deposit of %s, which is over -max-deposit; nothing was sent", step.Path, chain.GNOT(step.Deposit))
	}
	if p.blind(step) && p.options.MaxDeposit == 0 {
		return p.askForCap(step)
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
		"Give the most that it may take. A copy of all that it can read today would fit under -max-deposit %s (%s)",
		step.Path, chain.Ugnot(most), chain.GNOT(most))
}

// checkSkipped refuses to skip a step if what lies at its path is not its code, or can never go live.
func (s Step) checkSkipped() error {
	switch s.Status {
	case Different, Private:
		return fmt.Errorf("%w; nothing was sent.\n%s", s.taken(), s.wayAround())
	case Outdated:
		return fmt.Errorf("%s holds a submission of yours with different code; nothing was sent.\n"+
			"%s. Or give -resend to replace it", s.Path, s.wayAround())
	case Underfunded:
		return fmt.Errorf("%s is held with a deposit cap of %s, under which this code, at %s, cannot be approved; nothing was sent.\n"+
			"Give -resend to replace it", s.Path, chain.GNOT(heldCap(s.meta)), chain.GNOT(s.Deposit))
	default:
		return nil
	}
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
	return fmt.Sprintf("Restore the code that was deployed, or give the module a new path in %s, such as one that ends in a new /vN",
		filepath.Join(s.Dir, gnopkg.ModFile))
}
