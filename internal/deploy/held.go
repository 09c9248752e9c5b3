package deploy

import (
	"context"
	"fmt"

	"github.com/gnolang/gno/gno.land/pkg/gnoland/ugnot"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/amino"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// approverGas is about what the default fee of mainnet's approver buys. Held
// code is initialized in that transaction.
const approverGas = 830_000_000

// readHeld returns a held package's code. No query gives that, so it comes from
// the last submission that succeeded in the package's block.
func readHeld(ctx context.Context, client *chain.Client, pkgPath string, height int64) (p gnopkg.Package, _ error) {
	block, err := client.RPCClient.Block(ctx, &height)
	if err != nil || block.Block == nil {
		return p, fmt.Errorf("the code that is held at %s is in block %d, which this node did not give; try another: %v", pkgPath, height, err)
	}
	for _, encoded := range block.Block.Txs {
		var tx std.Tx
		if amino.Unmarshal(encoded, &tx) != nil { // a block may hold any bytes
			continue
		}
		for _, msg := range tx.Msgs {
			add, ok := msg.(vm.MsgAddPackage)
			if !ok || add.Package == nil || add.Package.Path != pkgPath {
				continue
			}
			if found, err := client.RPCClient.Tx(ctx, encoded.Hash()); err != nil {
				return p, fmt.Errorf("reading the submission of %s: %w", pkgPath, err)
			} else if found.TxResult.IsOK() {
				p = gnopkg.Package{Path: pkgPath, Files: map[string]string{}}
				for _, file := range add.Package.Files {
					p.Files[file.Name] = file.Body
				}
			}
		}
	}
	if p.Path == "" {
		return p, fmt.Errorf("the node says that %s was submitted in block %d, which has no such submission", pkgPath, height)
	}
	return p, nil
}

// heldCap returns the cap that a held submission was sent with.
func heldCap(meta vm.PackageMeta) int64 {
	coins, _ := std.ParseCoins(meta.MaxDeposit)
	return coins.AmountOf(ugnot.Denom)
}
