// Package planner is the demo's pages that size a structure for a job, and give
// its deposit and its code.
package planner

import (
	"strconv"
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/nt/mdalert/v0"
	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// Render returns a page such as "planner/seen", if it is one of the planner's.
func Render(page string, q ui.Query) (text string, isJob bool) {
	for _, j := range jobs() {
		if page == j.page {
			return renderJob(j, q), true
		}
	}
	return "", false
}

func renderJob(j job, q ui.Query) string {
	a, fields, complaints := ask(j, q)
	page := md.H1("Planner") +
		md.Paragraph("Choose a job and say what you know. You get the size, the deposit and the code.") + jobMenu(j, q) +
		md.H2(j.title) + md.Paragraph(j.purpose+timeHint(a)) + complaints + q.Form(j.page, fields...)
	if complaints != "" {
		return page
	}
	p := j.size(a)
	p.bytes = roundUp(p.bytes)
	total := p.bytes + roundUp(deposit.Code(p.name))
	page += md.H2("The size") + md.Paragraph(md.Bold(p.shape+".")+" "+p.promise)
	if p.shortfall != "" {
		page += ui.Problem("This is less accurate than you asked", p.shortfall)
	}
	caveat := "Anyone can sway its answers with keys or addresses made for the purpose, so they must not decide anything of value."
	if p.isExact {
		caveat = "No choice of keys can sway it, but anyone can make more addresses."
	}
	return page + md.Paragraph(caveat) +
		depositSection(p, total) + codeSection(p, p.treeBytes > 0 && p.treeBytes <= total) + fitSection(p)
}

func fitSection(p plan) string {
	if p.isExact {
		return ""
	}
	return md.H2("Have real keys?") +
		md.Paragraph("`gnosketch fit FILE` tries several sizes on a file of your keys, and reports the errors that they make. "+
			"This planner sizes sketches and tables for the worst case, and real keys often need less.")
}

// ask reads the answers to a job's questions, and returns its form as it was typed.
func ask(j job, q ui.Query) (a answers, fields []ui.Field, complaints string) {
	a = answers{}
	for _, asked := range j.questions {
		if asked.name == "arrivals" && a["keys"] > presetKeys { // as they can be when they come from another job
			asked.preset = ui.Commas(10 * int(a["keys"]))
		}
		text, complaint := q.Line(asked.name, asked.preset), ""
		if asked.least > 0 {
			a[asked.name], complaint = ui.Percentage(asked.what, text, asked.least, asked.most)
		} else {
			var n int
			n, complaint = ui.WholeNumber(asked.what, text, 1, int(asked.most))
			a[asked.name] = float64(n)
		}
		fields, complaints = append(fields, ui.Field{asked.name, asked.label, text}), complaints+complaint
	}
	if arrivals, isAsked := a["arrivals"]; complaints == "" && isAsked && arrivals < a["keys"] {
		complaints = ui.Problem("Check the arrivals", "Every key arrives at least once, so "+ui.Counted(int(a["keys"]), "key")+
			" make at least as many arrivals. The form has "+ui.Commas(int(arrivals))+".")
	}
	return a, fields, complaints
}

// jobMenu's links keep the answers that mean the same in every job.
func jobMenu(current job, q ui.Query) string {
	kept, mark := "", "?"
	for _, name := range []string{"keys", "length", "blocks"} {
		if text := q.Line(name, ""); text != "" && len(text) <= ui.MaxNumberLen {
			kept, mark = kept+mark+name+"="+ui.EscapeBytes(text, "%"), "&"
		}
	}
	var items []string
	for _, j := range jobs() {
		if j.page == current.page {
			items = append(items, md.Bold(j.title))
		} else {
			items = append(items, ui.PageLink(j.title, j.page+kept))
		}
	}
	return md.Paragraph(strings.Join(items, " · "))
}

func timeHint(a answers) string {
	if a["blocks"] == 0 && a["halflife"] == 0 {
		return ""
	}
	return " On gno.land, 1,000 blocks take about an hour."
}

func depositSection(p plan, total int) string {
	when := "when full."
	if p.isPaidByKey {
		when = "for that many keys. The callers pay that, key by key."
	} else if p.isExact {
		when = "at the start."
	}
	section := md.H2("The deposit") + ui.Bullets(
		md.Bold(gnot(p.bytes))+" for your data, which is about "+ui.Commas(p.bytes)+" bytes "+when,
		md.Bold(gnot(total-p.bytes))+" for the package's code, which is about "+ui.Commas(total-p.bytes)+" bytes under an address. Whoever deploys the package pays that, once.",
	)
	if p.tip != "" {
		section += md.Paragraph(p.tip)
	}
	if p.treeBytes > 0 {
		section += treeVerdict(p, total) + "\n"
	}

	bytes, action := p.bytes, "Deploy your realm"
	if p.parts > 0 {
		bytes, action = p.bytes/p.parts, "Make each filter"
	}
	if needed := bytes/deposit.BytesPerGNOT*21/20 + 10; needed > 100 && !p.isPaidByKey { // with room for the realm's own code
		section += ui.Problem("Raise the deposit cap", "A transaction's deposit is capped at 100 GNOT by default. "+action+
			" with `-max-deposit "+strconv.Itoa(needed)+"000000ugnot`.")
	}
	return section
}

func treeVerdict(p plan, total int) string {
	tree := "An exact bptree of these keys takes about " + gnot(p.treeBytes) + ", against " + gnot(total) + " for this data and code."
	switch {
	case p.treeBytes > total && p.shortfall != "":
		return mdalert.Note("Exact counts cost more", tree)
	case p.treeBytes > total:
		return mdalert.Note(p.name+" is cheaper than a tree", tree)
	}
	if p.treeBytes > p.bytes {
		tree += " If the package is on your chain already, only the data counts, and " + p.name + " is cheaper."
	}
	return mdalert.Note("An exact bptree is the better choice", tree+" A tree's deposit has no ceiling, and the callers pay it key by key.")
}

func codeSection(p plan, isTreeBetter bool) string {
	section := md.H2("The code")
	if isTreeBetter {
		section += md.H3("With a tree") + codeBlocks(p.treeCode) + md.H3("With "+p.name)
	}
	return section + codeBlocks(p.code) + p.variant +
		md.Paragraph("In that import, `"+ui.Namespace()+"` is this demo's namespace. If you publish the packages yourself, with `gnosketch deploy`, "+
			"replace it with your own name or address. The page of "+ui.PackageLink(p.name)+" shows the calls.")
}

// codeBlocks keeps a snippet's imports apart, since they must come first in a file.
// It names no language, or gnoweb would add line numbers, which split on a phone.
func codeBlocks(snippet string) string {
	imports, declarations, _ := strings.Cut(snippet, "\n\n")
	return md.Paragraph("Add this to your imports:") + md.CodeBlock(imports) + "\n" +
		md.Paragraph("And this below them:") + md.CodeBlock(declarations) + "\n"
}
