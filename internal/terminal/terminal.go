// Package terminal shows numbers and other people's text to a person.
package terminal

import (
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// English groups a number's digits with commas.
var English = message.NewPrinter(language.English)

// Commas groups the digits of a number that may not fit in 64 bits.
func Commas(n *big.Int) string { return humanize.BigComma(new(big.Int).Set(n)) } // which changes its argument

// Visible returns a key, in quotes if some of it would not show.
func Visible(key string) string {
	if !utf8.ValidString(key) || strings.ContainsFunc(key, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(key)
	}
	return key
}

// Escaping is a writer that spells out what a terminal would obey, since a node,
// a realm's panic or a file's name can put anything in a message. It spells as
// JSON does, so JSON keeps its meaning. A write must not end inside a character.
type Escaping struct{ io.WriteCloser }

func (w Escaping) Write(text []byte) (int, error) {
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	if _, err := w.WriteCloser.Write(escaped); err != nil {
		return 0, err
	}
	return len(text), nil
}
