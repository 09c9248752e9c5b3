package planner

import (
	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// total returns the bytes of a design's data, of the packages that it imports, and of a small realm.
func total(data, code int) int { return roundUp(data) + roundUp(code) + roundUp(deposit.RealmCode) }

// centBytes are what a hundredth of a GNOT pays for.
const centBytes = deposit.BytesPerGNOT / 100

// roundUp returns bytes in whole hundredths of a GNOT, so that a page's prices add up.
func roundUp(bytes int) int { return (bytes + centBytes - 1) / centBytes * centBytes }

// gnot writes the deposit for that many bytes.
func gnot(bytes int) string { return ui.Decimal(int64(roundUp(bytes)/centBytes)) + " GNOT" }
