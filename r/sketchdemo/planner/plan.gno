package planner

// What the size_*.gno files make of the answers. A test pastes each plan's code
// into a realm, and holds its bytes to what a node charges.

import (
	"math"

	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// plan is the whole design that meets a job's answers.
type plan struct {
	obstacle string // why the package has no such design, in which case nothing else is set

	name           string // of its package
	helper         string // a package that its code imports too, as the plain design's would
	shape, promise string
	spread         string // how to share the keys, if the design has several structures
	isExact        bool
	code           string

	bytes   int    // of data
	atOnce  int    // the most of them that one transaction stores
	payment string // who pays for them, and when

	plain plain
	rival func(a answers) rival // nil if there is none
	aside string                // on an alternative that the planner does not price
}

func (p plan) codeBytes() int { return deposit.Code(p.name) + deposit.Code(p.helper) }

func (p plan) total() int { return total(p.bytes, p.codeBytes()) }

// fixed returns p for a structure that takes all its bytes when it is made.
func (p plan) fixed(bytes int) plan {
	p.bytes = bytes
	p.atOnce = bytes
	p.payment = "You pay that at deployment, and it does not grow."
	return p
}

// repeated returns p, which is one fixed structure, for count of them that share the keys.
func (p plan) repeated(count int, noun string) plan {
	if count == 1 {
		return p
	}
	p.bytes = count * roundUp(p.atOnce)
	p.payment = "Each " + noun + " takes " + gnot(p.atOnce) + ", which you pay when you make it."
	slices := "a slice"
	if count > deposit.LongestSlice {
		slices = "nested slices of up to " + ui.Commas(deposit.LongestSlice) + ", since a call loads a whole slice"
	}
	p.spread = "The deposit below is for all " + ui.Commas(count) + ", but the code declares only one. Keep them in " + slices +
		". Make each in a transaction of its own, and let a key's SHA-256 pick its " + noun + "."
	return p
}

// clamp returns most if least is above it.
func clamp(value, least, most float64) float64 { return math.Min(math.Max(least, value), most) }
