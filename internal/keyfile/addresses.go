package keyfile

// A list of addresses holds nothing else. If over half of a file's rows have an address
// in them, any key that is not exactly one is a stray: a typo, a total or a header.

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"gnosketch/go/addrkey"
	"gnosketch/internal/terminal"
)

// StrayUse is what a command does about the strays in a list of addresses.
type StrayUse int

const (
	NoteStrays StrayUse = iota
	RefuseStrays
	TakeStrays
)

const addressLength, straysShown = 40, 5

var (
	// After a slash it is part of a path, as in gno.land/r/g1…/home.
	addressWithin = regexp.MustCompile(`(?:^|[^/])([gG]1[a-zA-Z0-9]{38})`)

	gnoLike     = regexp.MustCompile(`^[gG]1[\pL\d]*$`)                  // g1jg8mtu
	foreignLike = regexp.MustCompile(`(?i)^([a-z]+1\w{38,}|0x\w{40,})$`) // cosmos1…, or 0x…
)

// isAddress is for a key that Clean has respelled.
func isAddress(key string) bool {
	_, err := addrkey.Parse(key)
	return err == nil
}

// hasAddress reports whether text has what looks like an address, valid or not.
func hasAddress(text string) bool {
	mayHave := strings.Contains(text, "g1") || strings.Contains(text, "G1") // which is far quicker to tell
	return mayHave && addressWithin.MatchString(text)
}

// census counts a file's rows by how they stand to addresses. One whose count is 0 gives no key.
type census struct {
	rows, withAddress int
	keys, addresses   int
	firstStrays       []line
}

func (c *census) count(place int, a Arrival) {
	isExact := isAddress(a.Key)
	c.rows++
	if isExact || hasAddress(a.Key) {
		c.withAddress++
	}
	if a.Count == 0 {
		return
	}
	c.keys++
	if isExact {
		c.addresses++
	} else if len(c.firstStrays) < straysShown {
		c.firstStrays = append(c.firstStrays, line{place, a.Key})
	}
}

func (s *scanner) judgeStrays() error {
	c := s.census
	strays := c.keys - c.addresses
	if s.Strays == TakeStrays || strays == 0 || 2*c.withAddress <= c.rows {
		return nil
	}
	report := terminal.English.Sprintf("%s is a list of addresses, but not every key is one (%d of %d):\n", s.name, strays, c.keys)
	for _, stray := range c.firstStrays {
		report += fmt.Sprintf("  %s: %s %s\n", s.locate(stray.number), Quote(stray.text), whyNoAddress(stray.text))
	}
	if s.Strays == RefuseStrays {
		return errors.New(report + "Mend or delete each one, or give -any-keys to take such keys as they are")
	}
	s.say(report + "They were taken as they are. Give -any-keys if that is meant.")
	return nil
}

func whyNoAddress(key string) string {
	length := utf8.RuneCountInString(key)
	switch {
	case gnoLike.MatchString(key) && length != addressLength:
		return fmt.Sprintf("has %d characters, where an address has %d", length, addressLength)
	case gnoLike.MatchString(key):
		return "has a typo, since its checksum is wrong"
	case foreignLike.MatchString(key):
		return "is an address of another chain"
	case balanceLine.MatchString(key):
		return "is a balance; a file of those needs -format balances, and no -column"
	case hasAddress(key):
		return "has more than an address; if a character parts the two, name it with -separator, and choose the keys with -column"
	}
	return "is no address; it may be a header, a total or a remark"
}
