package ui

// Users' text as markdown that shows it and does nothing else.

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	"gno.land/p/nt/markdown/sanitize/v0"
)

const (
	nonJoiner, joiner = '\u200c', '\u200d'
	fullWidthSpace    = '\u3000'
)

// Text shows all of a key. One with characters that would not show is quoted,
// as code, so that it cannot pass for a key that was typed with the quotes.
func Text(key string) string {
	if !isLegible(key) {
		return asCode(strconv.Quote(key))
	}
	// InlineText would drop joiners. gnoweb also finds math after $, a mention at @
	// or g1, and a link at a colon.
	text, from := "", 0
	for i, r := range key {
		if r == '$' || r == '@' || r == ':' || r == nonJoiner || r == joiner || r == '1' && i > 0 && key[i-1] == 'g' {
			text, from = text+sanitize.InlineText(key[from:i])+"&#"+strconv.Itoa(int(r))+";", i+utf8.RuneLen(r)
		}
	}
	return text + sanitize.InlineText(key[from:])
}

// asCode escapes what would end a code span, and the spaces that HTML would merge.
func asCode(quoted string) string {
	code, from := "`", 0
	for i, b := range []byte(quoted) {
		if b == '`' || b == ' ' && quoted[i-1] == ' ' {
			code, from = code+quoted[from:i]+EscapeBytes(quoted[i:i+1], `\x`), i+1
		}
	}
	return code + quoted[from:] + "`"
}

// ShortText is Text for a list, where whole keys would take too much gas. A
// long key loses its middle, and gains a digest that tells it from its like.
func ShortText(key string) string {
	const limit, head, tail = 48, 28, 12
	if len(key) <= limit {
		return Text(key)
	}
	sum := sha256.Sum256([]byte(key))
	return Text(key[:runeStart(key, head)]+"…"+key[runeStart(key, len(key)-tail):]) + ` \#` + hex.EncodeToString(sum[:3])
}

// runeStart returns the start of the character that has byte at.
func runeStart(text string, at int) int {
	for least := at - utf8.UTFMax + 1; at > least && !utf8.RuneStart(text[at]); {
		at--
	}
	return at
}

// isLegible reports whether a reader would notice every character of key.
func isLegible(key string) bool {
	last := ' ' // so that a space at either end counts as a second one
	for i, r := range key + " " {
		switch {
		case r == ' ' || r == fullWidthSpace:
			if last == ' ' || last == fullWidthSpace {
				return false
			}
		case r == nonJoiner || r == joiner:
			if next, _ := utf8.DecodeRuneInString(key[i+utf8.RuneLen(r):]); !joins(last) && !joins(next) {
				return false
			}
		case isFlagTag(r):
			if last != '🏴' && !isFlagTag(last) {
				return false
			}
		case r == utf8.RuneError || !isEmoji(r) && !strconv.IsPrint(r):
			return false
		}
		last = r
	}
	return true
}

// joins reports whether a joiner changes the look of r: it does for the scripts
// from Arabic to Mongolian, for symbols and for emoji.
func joins(r rune) bool {
	return r >= 0x600 && r < 0x1900 || r >= 0x2190 && r < 0x2c00 || r == 0xfe0f || isEmoji(r)
}

// isEmoji includes those that are newer than the tables of strconv.IsPrint.
func isEmoji(r rune) bool { return r >= 0x1f300 && r < 0x1fb00 }

// isFlagTag reports whether r is one of the letters that spell a flag like Wales's.
func isFlagTag(r rune) bool { return r >= 0xe0020 && r < 0xe0080 }

// ShellWord quotes text for bash and zsh. No shell can pass a zero byte.
func ShellWord(text string) string {
	if isLegible(text) && sanitize.StripBidiAndZeroWidth(text) == text { // as a code block would
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return "$'" + EscapeBytes(text, `\x`) + "'"
}

// EscapeBytes writes each byte but a letter, a digit and -._ as prefix and two
// hex digits. With "%" it does url.QueryEscape's job, for a fifth of the gas.
func EscapeBytes(text, prefix string) (escaped string) {
	const digits = "0123456789ABCDEF"
	from := 0
	for i, b := range []byte(text) {
		if b > 'z' || !(b >= 'a' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '-' || b == '.' || b == '_') {
			escaped, from = escaped+text[from:i]+prefix+digits[b>>4:b>>4+1]+digits[b&15:b&15+1], i+1
		}
	}
	return escaped + text[from:]
}
