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
		jobMenu(j, a) + md.H2(j.title) + md.Paragraph(j.purpose) + complaints + q.Form(a.path(page), fields...)
	if complaints != "" {
		return text, true
	}
	p := j.size(a)
	return text + sizeSection(p) + depositSection(p) + alternativesSection(p, a) + codeSection(p), true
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
	if p.shortfall != "" {
		section += ui.Problem("One is not enough for what you asked", p.shortfall)
	}
	if p.isExact {
		return section + md.Paragraph("No choice of keys can sway it, but anyone can make more addresses.")
	}
	return section + md.Paragraph("Anyone can sway its answers with keys or addresses made for the purpose, so they must not decide anything of value.") +
		md.Paragraph("If you have a file of real keys, `gnosketch fit FILE` tries several sizes on it. A smaller one may do.")
}

func depositSection(p plan) string {
	section := md.H2("The deposit") + md.Paragraph("It comes to about "+md.Bold(gnot(p.total()))+".") + ui.Bullets(
		gnot(p.bytes)+" is for your data, which takes about "+ui.Commas(roundUp(p.bytes))+" bytes. "+p.payment,
		gnot(deposit.Code(p.name))+" is for the package's code, which whoever deploys the package pays once.",
		gnot(deposit.RealmCode)+" is for the code of a small realm.",
	)
	if needed := p.atOnce/deposit.BytesPerGNOT*21/20 + 10; needed > 100 { // with room for the realm's own code
		section += ui.Problem("Raise the deposit cap", "A transaction's deposit is capped at 100 GNOT by default, and making one takes about "+
			gnot(p.atOnce)+". Send it with `-max-deposit "+strconv.Itoa(needed)+"000000ugnot`.")
	}
	return section
}

// alternativesSection prices the other ways to do a job, and names one that is
// cheaper and no less exact. Every price has the code that it needs.
func alternativesSection(p plan, a answers) string {
	plainTotal, verdict := roundUp(p.plain.bytes)+roundUp(deposit.RealmCode), ""
	items := []string{md.Bold(p.plain.name) + ", with no package, would come to about " + gnot(plainTotal) + ". " + p.plain.note}
	if deposit.IsPlainCheaper(p.plain.bytes, p.name, p.bytes) {
		verdict = p.plain.verdict
		if p.plain.bytes > p.bytes {
			items[0] += " If " + p.name + " is on your chain already, you do not pay for its code, and it is the cheaper."
		}
	}
	if p.rival != "" {
		r := jobAt(p.rival).size(a)
		items = append(items, md.Bold(ui.PageLink(r.name, a.path(p.rival)))+" would come to about "+gnot(r.total())+", for "+strings.ToLower(r.shape)+". "+r.promise)
		if r.isExact && r.total() < p.total() && r.total() < plainTotal {
			verdict = r.name + " is the better choice"
		}
	}
	if verdict != "" {
		verdict = mdalert.Note(verdict, "It comes to less than the "+gnot(p.total())+" above.") + "\n"
	}
	return md.H2("The alternatives") + verdict + ui.Bullets(items...)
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

// centBytes are what a hundredth of a GNOT pays for.
const centBytes = deposit.BytesPerGNOT / 100

// roundUp returns bytes in whole hundredths of a GNOT, so that a page's prices add up.
func roundUp(bytes int) int { return (bytes + centBytes - 1) / centBytes * centBytes }

// gnot writes the deposit for that many bytes.
func gnot(bytes int) string { return ui.Decimal(int64(roundUp(bytes)/centBytes)) + " GNOT" }
