// Package planner is the demo's pages that size a structure for a job, and give
// its deposit and its code.
package planner

import (
	"strconv"
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// Render returns the page at a path such as "planner/seen&keys=500", if it is one of the planner's.
func Render(path string, q ui.Query) (text string, isJob bool) {
	page, rest, _ := strings.Cut(path, "&")
	j := jobAt(page)
	if j.page == "" {
		return "", false
	}
	carried, _ := ui.ReadQuery(rest, len(rest))
	a, fields, complaints := ask(j, q, carried)
	text = md.H1("Planner") + md.Paragraph("Choose a job and say what you know. You get the size, the deposit and the code.") +
		jobMenu(j, a) + md.H2(j.title) + md.Paragraph(j.purpose) + complaints + q.Form(a.formPath(j), fields...)
	if complaints != "" {
		return text, true
	}
	p := j.size(a)
	if p.obstacle != "" {
		return text + ui.Problem("No size meets what you asked", p.obstacle), true
	}
	verdict, alternatives := compare(p, a)
	return text + verdict + sizeSection(p) + depositSection(p) + alternatives + codeSection(p), true
}

func jobMenu(current job, a answers) string {
	var items []string
	for _, j := range jobs() {
		if j.page == current.page {
			items = append(items, md.Bold(j.title))
		} else {
			items = append(items, ui.PageLink(j.title, a.path(j.page)))
		}
	}
	return md.Paragraph(strings.Join(items, " · "))
}

func sizeSection(p plan) string {
	section := md.H2("The size") + md.Paragraph(md.Bold(p.shape+".")+" "+p.promise)
	if p.spread != "" {
		section += ui.Problem("One is not enough for what you asked", p.spread)
	}
	if p.isExact {
		return section + md.Paragraph("No choice of keys can sway it, but anyone can make more addresses.")
	}
	return section + md.Paragraph("Anyone can sway its answers with keys or addresses made for the purpose, so they must not decide anything of value.") +
		md.Paragraph("If you have a file of real keys, `gnosketch fit FILE` tries several sizes on it. A smaller one may do.")
}

func depositSection(p plan) string {
	packageCode := "the package's code, which whoever deploys the package pays once."
	if p.helper != "" {
		packageCode = "the packages " + p.name + " and " + p.helper + ", whose code whoever deploys them pays for once."
	}
	section := md.H2("The deposit") + md.Paragraph("It comes to about "+md.Bold(gnot(p.total()))+".") + ui.Bullets(
		gnot(p.bytes)+" is for your data, which takes about "+ui.Commas(roundUp(p.bytes))+" bytes. "+p.payment,
		gnot(p.codeBytes())+" is for "+packageCode,
		gnot(deposit.RealmCode)+" is for the code of a small realm.",
	)
	needed := p.atOnce/deposit.BytesPerGNOT*21/20 + 10 // with room for the realm's own code
	if needed > 100 {
		section += ui.Problem("Raise the deposit cap", "A transaction's deposit is capped at 100 GNOT by default, and making one takes about "+
			gnot(p.atOnce)+". Send it with `-max-deposit "+strconv.Itoa(needed)+"000000ugnot`.")
	}
	return section
}

// codeSection keeps a snippet's imports apart, since they must come first in a file.
// It names no language, or gnoweb would add line numbers, which split on a phone.
func codeSection(p plan) string {
	imports, declarations, _ := strings.Cut(p.code, "\n\n")
	return md.H2("The code") + md.Paragraph("Add this to your imports:") + md.CodeBlock(imports) + "\n" +
		md.Paragraph("And this below them:") + md.CodeBlock(declarations) + "\n" +
		md.Paragraph("In that import, `"+ui.Namespace()+"` is this demo's namespace. If you publish the packages yourself, with `gnosketch deploy`, "+
			"replace it with your own name or address. The page of "+ui.PackageLink(p.name)+" shows the calls.")
}
