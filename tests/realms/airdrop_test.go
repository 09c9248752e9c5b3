package realms

import "github.com/gnolang/gno/gnovm/pkg/gnolang"

const airdropRealm = "gno.land/r/sketch/examples/airdrop"

var airdropAddress = gnolang.DerivePkgCryptoAddr(airdropRealm)
