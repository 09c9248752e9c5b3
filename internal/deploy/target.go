package deploy

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/gnoland/ugnot"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/amino"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/source"
)

// Status is what a chain holds at a package's path.
type Status int

const (
	Absent    Status = iota
	Live             // the same code
	Held             // the user's submission, awaiting approval; it cannot be read
	Different        // other code, or another account's submission
)

// terms are a chain's prices, in ugnot, and its policy for new code.
type terms struct {
	gasPrice     std.GasPrice
	bytePrice    int64
	holdsCode    bool
	holdingPrice int64 // for each submission that is held
}

func readTerms(ctx context.Context, client *chain.Client) (t terms, err error) {
	status, err := client.RPCClient.Status(ctx, nil)
	if err != nil {
		return t, fmt.Errorf("no gno.land node answers at that remote: %w", err)
	}
	if status.NodeInfo.Network != client.ChainID {
		return t, fmt.Errorf("that node's chain id is %q, not %q", status.NodeInfo.Network, client.ChainID)
	}

	var policy string
	var bytePrice, holdingPrice std.Coins
	for path, value := range map[string]any{
		"auth/gasprice":                       &t.gasPrice,
		"params/vm:p:code_submission_policy":  &policy,
		"params/vm:p:storage_price":           &bytePrice,
		"params/vm:p:inert_submission_charge": &holdingPrice,
	} {
		answer, err := client.Ask(path, "")
		if err == nil && answer != "" {
			err = amino.UnmarshalJSON([]byte(answer), value)
		}
		if err != nil {
			return t, fmt.Errorf("reading %s: %w", path, err)
		}
	}
	if t.gasPrice.Gas == 0 || t.gasPrice.Price.Amount == 0 { // the chain sets none, but a node may
		t.gasPrice = std.GasPrice{Gas: 1000, Price: chain.Ugnot(1)[0]}
	}
	t.bytePrice = bytePrice.AmountOf(ugnot.Denom)
	if t.holdsCode = policy == string(vm.CodeSubmissionPolicyInert); t.holdsCode {
		t.holdingPrice = holdingPrice.AmountOf(ugnot.Denom)
	}
	return t, nil
}

func readMeta(client *chain.Client, pkgPath string) (meta vm.PackageMeta, err error) {
	answer, err := client.Ask("vm/qpkgmeta_json", pkgPath)
	if err == nil {
		err = json.Unmarshal([]byte(answer), &meta)
	}
	return meta, err
}

func readStatus(client *chain.Client, p source.Package) (Status, error) {
	meta, err := readMeta(client, p.Path)
	switch {
	case err != nil || meta.Status == vm.PackageStatusAbsent:
		return Absent, err
	case meta.Status == vm.PackageStatusInert && meta.Creator == client.Address().String():
		return Held, nil
	case meta.Status == vm.PackageStatusInert:
		return Different, nil
	}

	// Only code counts: the chain edits gnomod.toml, and a README does not run.
	ours, theirs := maps.Clone(p.Files), map[string]string{}
	maps.DeleteFunc(ours, func(name, _ string) bool { return !source.IsCode(name) })
	listing, err := client.Ask("vm/qfile", p.Path)
	if err != nil {
		return Absent, err
	}
	for name := range strings.SplitSeq(listing, "\n") {
		if source.IsCode(name) {
			if theirs[name], err = client.Ask("vm/qfile", p.Path+"/"+name); err != nil {
				return Absent, err
			}
		}
	}
	if !maps.Equal(ours, theirs) {
		return Different, nil
	}
	return Live, nil
}
