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
func readHeld(ctx context.Context, client *chain.Client, pkgPath string, height int64) (gnopkg.Package, error) {
	block, err := client.RPCClient.Block(ctx, &height)
	if err != nil || block.Block == nil {
		return gnopkg.Package{}, fmt.Errorf("the code that is held at %s is in block %d, which this node did not give; try another: %v",
			pkgPath, height, err)
	}
	var held *std.MemPackage
	for _, tx := range block.Block.Txs {
		submitted := lastSubmission(tx, pkgPath)
		if submitted == nil {
			continue
		}
		outcome, err := client.RPCClient.Tx(ctx, tx.Hash())
		if err != nil {
			return gnopkg.Package{}, fmt.Errorf("reading the submission of %s: %w", pkgPath, err)
		}
		if outcome.TxResult.IsOK() {
			held = submitted
		}
	}
	if held == nil {
		return gnopkg.Package{}, fmt.Errorf("the node says that %s was submitted in block %d, which has no such submission", pkgPath, height)
	}

	files := map[string]string{}
	for _, file := range held.Files {
		files[file.Name] = file.Body
	}
	return gnopkg.Package{Path: pkgPath, Files: files}, nil
}

// lastSubmission returns the last package that a transaction sends to a path, or nil.
func lastSubmission(encodedTx []byte, pkgPath string) *std.MemPackage {
	var tx std.Tx
	if err := amino.Unmarshal(encodedTx, &tx); err != nil { // a block may hold any bytes
		return nil
	}
	var last *std.MemPackage
	for _, msg := range tx.Msgs {
		add, ok := msg.(vm.MsgAddPackage)
		if ok && add.Package != nil && add.Package.Path == pkgPath {
			last = add.Package
		}
	}
	return last
}

// heldCap returns the cap that a held submission was sent with.
func heldCap(meta vm.PackageMeta) int64 {
	coins, _ := std.ParseCoins(meta.MaxDeposit)
	return coins.AmountOf(ugnot.Denom)
}
