package throttle

import (
	"net/url"
	"strconv"
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
	"gno.land/p/sketch/addrkey/v0"
)

// Render describes the limit. At "allowance?address=…" it shows that address's.
func Render(path string) string {
	config := calls.Config()
	page := "# Throttle\n\nAn address can [Call](/r/sketch/examples/throttle$help&func=Call) " + count(burst(), "time") +
		" at once, and earns " + count(config.Limit, "call") + " back, one by one, in " + duration(config.Blocks) + ".\n\n"
	if served == 0 {
		page += "Nobody has called yet, so every address has its full allowance.\n\n"
	} else {
		page += "It has served " + count(served, "call") + ".\n\n"
	}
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
		page += "## Allowance\n\n" + allowance(typed) + "\n\n"
	}
	return page + mdform.New("path", "allowance").Input(field, "placeholder", "Address", "value", typed, "required", "true",
		"description", "Look up an address's allowance").String() + footer
}

const footer = "\n---\n\nAn example of [throttle](/p/sketch/throttle/v0) · " +
	"[Source](/r/sketch/examples/throttle$source&file=throttle.gno)\n"

// allowance shows what was typed only if it is an address, which is plain letters and digits.
func allowance(typed string) string {
	key, err := addrkey.Parse(strings.ToLower(typed)) // a phone types the first letter as a capital
	if err != nil {
		return "That is not an address, or it has a typo. An address starts with `g1` and has 40 characters."
	}

	left, full := Remaining(address(key)), burst()
	text := "`" + key + "`\n\nIt can make **" + count(left, "call") + "** now."
	if left == 0 {
		text += " It can call again in " + duration(wait(key, 1)) + "."
	}
	if left < full {
		text += " It has all " + strconv.FormatInt(full, 10) + " again in " + duration(wait(key, full)) + "."
	}
	return text
}

// burst returns how many calls an address can make at once.
func burst() int64 {
	config := calls.Config()
	if config.Burst == 0 { // none was chosen, so it follows the limit
		return config.Limit
	}
	return config.Burst
}
