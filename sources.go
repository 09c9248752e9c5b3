// Package gnosketch carries the gno sources into the tool, so that an installed
// binary needs no checkout.
package gnosketch

import "embed"

// Sources holds the packages and the realms.
//
//go:embed p r
var Sources embed.FS
