package sketchdemo

import (
	"strconv"
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
	"gno.land/p/moul/md/v0"
	"gno.land/p/nt/mdalert/v0"
	"gno.land/p/sketch/decaytopk/v0"
)

func renderPlanner(query map[string][]string) string {
	typedKeys, typedError, typedLife := field(query, "keys", "10,000"), field(query, "error", "1"), field(query, "halflife", "1,000")
	keys, complaints := wholeNumber("number of keys", typedKeys, 1, 1_000_000_000)
	percentage, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(typedError, "%")), 64)
	if err != nil || !(percentage >= 0.01 && percentage <= 25) {
		complaints += problem("Check the error", "It must be a percentage from 0.01 to 25, with a point for decimals, not "+
			asText(typedError, 24)+".")
	}
	life, complaint := wholeNumber("half-life", typedLife, 1, 1_000_000_000)
	complaints += complaint

	oneLine := func(typed string) string { return strings.Join(strings.Fields(typed), " ") }
	page := md.H1("Planner") +
		md.Paragraph("Say what you need, and get the size, the deposit and the line to paste.") + complaints +
		mdform.New("path", "planner").
			Input("keys", "placeholder", "Distinct keys", "value", oneLine(typedKeys)).
			Input("error", "placeholder", "Error, in %", "value", oneLine(typedError)).
			Input("halflife", "placeholder", "Half-life, in blocks", "value", oneLine(typedLife)).String() + "\n"
	if complaints != "" {
		return page
	}

	share := percentage / 100
	options := planOptions(keys, share, life)
	ranking := "Every key with over " + percent(share) + " of the decayed total is listed."
	if share < 1.0/decaytopk.MaxCapacity && keys > decaytopk.MaxCapacity {
		ranking = "The largest table is coarser than you asked: it lists every key with over 0.10% of the decayed total."
	}
	return page +
		optionSection("How often?", "An estimate is over by at most "+percent(share)+" of all arrivals, 99 times in 100. After a million arrivals that is "+
			commas(int(share*1e6+0.5))+", so counts far below that are lost in it.", options[0], keys) +
		optionSection("Seen before?", "At most "+percent(share)+" of new keys look seen.", options[1], keys) +
		optionSection("What is trending?", ranking+" A thousand blocks are about an hour.", options[2], keys) +
		md.H2("What the figures assume") +
		md.BulletList([]string{
			"Keys of 40 bytes, like addresses, and a deposit of 100 ugnot a byte.",
			"A tree grows in steps, so under a few hundred keys its figure is an average.",
			"The package's code is paid for once, by whoever deploys it. The figure is for this demo's namespace; " +
				"under an address it is about a tenth more than under a short name. " + md.InlineCode("bptree") + " is on the chain already.",
			"Your number of keys holds. If users can add keys at will, a tree's deposit has no ceiling.",
		})
}

func optionSection(question, promise string, o option, keys int) string {
	section := md.H2(question + " " + o.name)
	tree := treeBytes(keys)
	if o.constructor == "" {
		return section + problem("Too many keys for one filter", "Allow a larger error, or split the keys among several filters. "+
			"An exact tree would take "+gnot(tree)+" GNOT.")
	}
	total := o.bytes + o.codeBytes
	var verdict string
	if tree > total {
		verdict = mdalert.Tip("Use "+o.name, "It takes "+gnot(tree-total)+" GNOT less than an exact tree.")
	} else {
		advice := "It is exact, and for so few keys it is no dearer."
		if tree > o.bytes {
			advice += " That changes if the package's code is on your chain already."
		}
		verdict = mdalert.Note("An exact bptree is the better choice", advice)
	}
	if o.bytes > 900_000 { // the realm's own code needs room too
		verdict += "\n" + problem("Raise the deposit cap", "A transaction's deposit is capped at 100 GNOT by default. Deploy your realm with "+
			md.InlineCode("-max-deposit "+strconv.Itoa(o.bytes/10_000*21/20+10)+"000000ugnot")+".")
	}
	return section + md.Paragraph(md.Bold(o.shape+".")+" "+promise) +
		md.Paragraph("The deposit for its data and its package's code, beside an exact tree's:") +
		table([]string{"", "Bytes", "GNOT"}, [][]string{
			{"Data", commas(o.bytes), gnot(o.bytes)},
			{"Code", commas(o.codeBytes), gnot(o.codeBytes)},
			{md.Bold("Both"), commas(total), md.Bold(gnot(total))},
			{md.Bold("bptree"), commas(tree), md.Bold(gnot(tree))},
		}) + verdict + "\n" +
		md.LanguageCodeBlock("go", `import "gno.land`+packagesURL+o.name+`/v0"`+"\n\nvar s, _ = "+o.name+"."+o.constructor) + "\n"
}

// gnot returns the deposit for that many bytes, at 100 ugnot each.
func gnot(bytes int) string {
	return decimal(int64(bytes / 10))
}
