package planner

import (
	"gno.land/p/moul/md/v0"
	"gno.land/p/nt/mdalert/v0"
	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// compare prices the other ways to do a job, each with the code that it needs. The
// verdict names the cheapest that is no less exact than p, unless that is p.
func compare(p plan, a answers) (verdict, section string) {
	winner, least := "", p.total()
	plainTotal := total(p.plain.bytes, deposit.Code(p.helper))
	items := []string{plainItem(p, plainTotal)}
	if plainTotal < least {
		winner, least = p.plain.verdict, plainTotal
	}
	if p.rival != nil {
		r := p.rival(a)
		items = append(items, md.Bold(r.link)+" would come to about "+gnot(r.total)+", "+r.description)
		if r.isExact && r.total < least {
			winner, least = r.name+" is the better choice", r.total
		}
	}

	section = md.H2("The alternatives") + ui.Bullets(items...)
	if winner != "" {
		prices := "That takes a deposit of about " + gnot(least) + ", against " + gnot(p.total()) + " for " + p.name + ". "
		return mdalert.Note(winner, prices+"The plan below is for "+p.name+", and the alternatives follow it.") + "\n", section
	}
	if p.aside != "" {
		section += md.Paragraph(p.aside)
	}
	return "", section
}

func plainItem(p plan, plainTotal int) string {
	imports := "no package"
	if p.helper != "" {
		imports += " but " + p.helper
	}
	item := md.Bold(p.plain.name) + ", with " + imports + ", would come to about " + gnot(plainTotal) + ". " + p.plain.note
	if plainTotal < p.total() && roundUp(p.plain.bytes) > roundUp(p.bytes) {
		item += " If " + p.name + " is on your chain already, you do not pay for its code, and it is the cheaper."
	}
	return item
}
