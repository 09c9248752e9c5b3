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

func readMeta(ctx context.Context, client *chain.Client, pkgPath string) (meta vm.PackageMeta, err error) {
	answer, err := client.AskContext(ctx, "vm/qpkgmeta_json", pkgPath)
	if err == nil {
		err = json.Unmarshal([]byte(answer), &meta)
	}
	if err != nil {
		return meta, fmt.Errorf("reading %s: %w", pkgPath, err)
	}
	return meta, nil
}

func readStatus(ctx context.Context, client *chain.Client, p gnopkg.Package) (Status, vm.PackageMeta, error) {
	meta, err := readMeta(ctx, client, p.Path)
	switch held := meta.Status == vm.PackageStatusInert; {
	case err != nil || meta.Status == vm.PackageStatusAbsent:
		return Absent, meta, err
	case held && meta.Reason == vm.ReasonPolicyMoved:
		return Stranded, meta, nil
	case held && meta.Creator != client.Address().String():
		return Different, meta, nil
	case held:
		submitted, err := readHeld(ctx, client, p.Path, int64(meta.Height))
		if !gnopkg.SameCode(p, submitted) {
			return Outdated, meta, err
		}
		return Held, meta, err
	}
	theirs, err := client.Code(ctx, p.Path)
	if err != nil || gnopkg.SameCode(p, theirs) {
		return Live, meta, err
	}
	text, err := client.AskContext(ctx, "vm/qfile", p.Path+"/"+gnopkg.ModFile)
	if mod, _ := gnomod.ParseBytes(gnopkg.ModFile, []byte(text)); mod != nil && mod.Private && meta.Creator == client.Address().String() {
		return Private, meta, nil
	}
	return Different, meta, err
}
