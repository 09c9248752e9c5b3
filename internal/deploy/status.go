package deploy

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/gnovm/pkg/gnomod"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Status is what a chain holds at a package's path, as the plan's word for what it does there.
type Status string

const (
	Absent      Status = "send"
	Live        Status = "skip: unchanged"
	Held        Status = "skip: held for approval"        // the user's submission of the same code
	Outdated    Status = "stop: held with different code" // the user's submission of other code
	Underfunded Status = "stop: held with too low a cap"  // the user's submission, whose approval would pass its deposit cap
	Stranded    Status = "send again"                     // a submission that the chain has stopped approving, and which is in nobody's way
	Different   Status = "stop: holds different code"     // other code, or another account's submission
	Private     Status = "stop: would erase its state"    // other code in a private realm of the user's, which the chain would replace
)

func readMeta(ctx context.Context, client *chain.Client, pkgPath string) (vm.PackageMeta, error) {
	answer, err := client.AskContext(ctx, "vm/qpkgmeta_json", pkgPath)
	if err != nil {
		return vm.PackageMeta{}, fmt.Errorf("reading %s: %w", pkgPath, err)
	}
	var meta vm.PackageMeta
	if err := json.Unmarshal([]byte(answer), &meta); err != nil {
		return vm.PackageMeta{}, fmt.Errorf("reading %s: %w", pkgPath, err)
	}
	return meta, nil
}

// readStep returns a step that has only p, and what the chain holds at its path.
func readStep(ctx context.Context, client *chain.Client, p gnopkg.Package) (Step, error) {
	meta, err := readMeta(ctx, client, p.Path)
	if err != nil {
		return Step{}, err
	}
	status, err := readStatus(ctx, client, p, meta)
	if err != nil {
		return Step{}, err
	}
	return Step{Package: p, Status: status, meta: meta}, nil
}

func readStatus(ctx context.Context, client *chain.Client, p gnopkg.Package, meta vm.PackageMeta) (Status, error) {
	switch meta.Status {
	case vm.PackageStatusAbsent:
		return Absent, nil
	case vm.PackageStatusInert:
		return compareWithHeld(ctx, client, p, meta)
	default:
		return compareWithLive(ctx, client, p, meta)
	}
}

func compareWithHeld(ctx context.Context, client *chain.Client, p gnopkg.Package, meta vm.PackageMeta) (Status, error) {
	if meta.Reason == vm.ReasonPolicyMoved {
		return Stranded, nil
	}
	if meta.Creator != client.Address().String() {
		return Different, nil
	}
	held, err := readHeld(ctx, client, p.Path, int64(meta.Height))
	if err != nil {
		return "", err
	}
	if !gnopkg.SameCode(p, held) {
		return Outdated, nil
	}
	return Held, nil
}

func compareWithLive(ctx context.Context, client *chain.Client, p gnopkg.Package, meta vm.PackageMeta) (Status, error) {
	live, err := client.Code(ctx, p.Path)
	if err != nil {
		return "", err
	}
	if gnopkg.SameCode(p, live) {
		return Live, nil
	}
	modText, err := client.AskContext(ctx, "vm/qfile", p.Path+"/"+gnopkg.ModFile)
	if err != nil {
		return "", err
	}
	if isPrivate(modText) && meta.Creator == client.Address().String() {
		return Private, nil
	}
	return Different, nil
}

func isPrivate(modText string) bool {
	mod, err := gnomod.ParseBytes(gnopkg.ModFile, []byte(modText))
	return err == nil && mod.Private
}
