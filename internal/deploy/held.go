package deploy

import (
	"encoding/binary"

	"github.com/gnolang/gno/gno.land/pkg/gnoland/ugnot"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/gnopkg"
)

// A chain shows the deposit cap of a held package, but not its code. So a cap's
// last four digits are taken from the code's digest, and a later run can tell
// its own submission from one of an earlier release or an earlier edit.
const marks = 10_000

func mark(p gnopkg.Package) int64 {
	digest := p.Digest()
	return int64(binary.BigEndian.Uint64(digest[:]) % marks)
}

// markedCap raises a cap, by less than 0.01 GNOT, until it ends with p's mark.
func markedCap(p gnopkg.Package, most int64) int64 {
	return most + (mark(p)-most%marks+marks)%marks
}

// heldCap returns the cap that a held submission was sent with.
func heldCap(meta vm.PackageMeta) int64 {
	coins, _ := std.ParseCoins(meta.MaxDeposit)
	return coins.AmountOf(ugnot.Denom)
}
