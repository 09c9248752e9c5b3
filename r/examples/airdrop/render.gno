package airdrop

import (
	"chain"
	"net/url"
	"strconv"
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
	"gno.land/p/sketch/addrkey/v0"
)

// Render shows how far the airdrop has come. At "check?address=…" it shows that address's amount.
func Render(path string) string {
	here := strings.TrimPrefix(pkgPath, "gno.land")
	page := "# Airdrop\n\nEach address on the list can [Claim](" + here + "$help&func=Claim) its amount once.\n\n" +
		"- Addresses on the list: **" + strconv.Itoa(amounts.Len()) + "**\n" +
		"- Claims paid: **" + strconv.Itoa(claimed.Len()) + "**\n" +
		"- Funds left: **" + gnot(funds()) + "**\n\n## Your amount\n\n"

	field, typed := "address", ""
	if link, err := url.Parse(path); err == nil {
		query := link.Query()
		// A line break would end the field.
		typed = strings.Join(strings.Fields(query.Get("address")+query.Get("Address")), " ")
		// gnoweb's header then has an input of that name, which the label would focus.
		if query.Has(field) {
			field = "Address"
		}
	}
	if path != "" {
		page += verdict(typed) + "\n\n"
	}
	page += mdform.New("path", "check").Input(field, "placeholder", "Address", "value", typed, "required", "true").String()

	return page + "\n## For the owner\n\nOwner: " + owner.String() + "\n\nUpload a CSV file of addresses and amounts in ugnot. " +
		"You can correct it and send it again, and nobody is paid twice.\n\n" +
		"```\ngnosketch build keycount \\\n  -column address \\\n  -count-column ugnot \\\n  -o list.counts list.csv\n" +
		"gnosketch push -key KEY \\\n  -remote ADDRESS -chainid ID \\\n  -realm " + pkgPath + " \\\n  list.counts\n```\n\n" +
		"Claims are paid as soon as there are funds, so check the list first. Then send its total to this realm's address:\n\n" +
		"`" + chain.PackageAddress(pkgPath).String() + "`\n\n" +
		"[Close](" + here + "$help&func=Close) gives you back the unclaimed coins and the deposit for the list.\n\n" +
		"---\n\nAn example of [keycount](/p/sketch/keycount/v0) and [keyset](/p/sketch/keyset/v0) · " +
		"[Source](" + here + "$source&file=airdrop.gno)\n"
}

func verdict(typed string) string {
	key, err := addrkey.Parse(strings.ToLower(typed)) // a phone types the first letter as a capital
	if err != nil {
		return "That is not an address, or it has a typo. An address starts with `g1` and has 40 characters."
	}
	switch amount := Claimable(address(key)); {
	case amount > funds():
		return "This address is due **" + gnot(amount) + "**, and can claim it once the owner has sent more funds."
	case amount > 0:
		return "This address can claim **" + gnot(amount) + "**."
	case claimed.Contains(key):
		return "This address **has claimed** already."
	}
	return "This address is **not on the list**."
}

// gnot shows an amount of ugnot in GNOT, without rounding.
func gnot(ugnot int64) string {
	fraction := strconv.FormatInt(1e6+ugnot%1e6, 10)[1:]
	return strconv.FormatInt(ugnot/1e6, 10) + strings.TrimRight("."+fraction, ".0") + " GNOT"
}
