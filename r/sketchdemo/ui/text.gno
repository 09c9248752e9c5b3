package ui

// Users' text as markdown that shows it and does nothing else.
//
// gno's sanitize.InlineText cannot do this job. It drops joiners and folds line
// breaks, so that different keys look alike, and gnoweb still finds math and
// mentions in its result. Text uses the native escaper that sanitize does.

import (
	"chain/markdown"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Text shows all of a key. A character that a reader could miss is named, as
// code, which no typed text can pass for.
func Text(key string) string {
	const mostNames = 8 // bounds a page's gas
	text, from, before, names := "", 0, ' ', 0
	for i, r := range key {
		if r <= ' ' || r > '~' {
			if name, size := hidden(before, r, key[i:]); name != "" {
				if from == i && names > 0 && text[len(text)-1] == '`' { // two code spans cannot touch
					text = text[:len(text)-1]
				} else {
					text += markdown.EscapeInline(key[from:i]) + "`"
				}
				if names++; names > mostNames {
					return text + "[the rest, as in a URL: " + EscapeBytes(key[i:], "%") + "]`"
				}
				text, from = text+"["+name+"]`", i+size
			}
		} else if r == '$' || r == '@' || r == ':' || r == '1' && before == 'g' {
			// Even after a backslash, gnoweb finds math, a mention or a link at these.
			text, from = text+markdown.EscapeInline(key[from:i])+"&#"+strconv.Itoa(int(r))+";", i+1
		}
		before = r
	}
	return text + markdown.EscapeInline(key[from:])
}

// hidden names r, which starts rest, if a reader could miss it or take it for a
// plain space. It also returns r's bytes.
func hidden(before, r rune, rest string) (name string, size int) {
	if r == utf8.RuneError && (len(rest) < 3 || rest[:3] != "\ufffd") {
		return "byte " + hexByte(rune(rest[0])), 1
	}
	size = len(string(r))
	switch {
	case r == ' ' || r == '\u3000':
		if before != ' ' && before != '\u3000' && len(rest) > size { // one, between words
			return "", size
		} else if r == ' ' {
			return "space", size
		}
		name = "wide space"
	case r == '\t':
		return "tab", size
	case r == '\n' || r == '\r':
		name = "line break"
	case r == 0xa0 || r == 0x1680 || r >= 0x2000 && r <= 0x200a || r == 0x202f || r == 0x205f:
		name = "odd space"
	case !isInvisible(r), isFlagTag(r) && (before == '🏴' || isFlagTag(before)):
		return "", size
	case r == '\u200c' || r == '\u200d':
		if next, _ := utf8.DecodeRuneInString(rest[size:]); joins(before) || joins(next) {
			return "", size
		}
		fallthrough
	default:
		name = "invisible"
	}
	name += " U+"
	if r > 0xffff {
		name += hexByte(r >> 16)[1:]
	}
	return name + hexByte(r>>8) + hexByte(r), size
}

// isInvisible is true for the controls, and for what Unicode tells fonts to skip
// other than the selectors of a glyph's style. A page of long keys could not pay
// for strconv.IsPrint.
func isInvisible(r rune) bool {
	if r < 0x2000 {
		return r < 0xa0 || r == 0xad || r == 0x34f || r == 0x61c || r == 0x115f || r == 0x1160 || r == 0x17b4 || r == 0x17b5 || r == 0x180e
	}
	return r >= 0x200b && r <= 0x200f || r >= 0x2028 && r <= 0x202e || r >= 0x2060 && r <= 0x206f || r == 0x3164 || r == 0xfeff || r == 0xffa0 ||
		r >= 0xfff0 && r <= 0xfffb || r >= 0x1bca0 && r <= 0x1bca3 || r >= 0x1d173 && r <= 0x1d17a || r >= 0xe0000 && r < 0xe0100
}

// joins reports whether a joiner changes the look of r: it does for the scripts
// from Arabic to Mongolian, for symbols and for emoji.
func joins(r rune) bool {
	return r >= 0x600 && r < 0x1900 || r >= 0x2190 && r < 0x2c00 || r == 0xfe0f || r >= 0x1f300 && r < 0x1fb00
}

// isFlagTag reports whether r is one of the letters that spell a flag like Wales's.
func isFlagTag(r rune) bool { return r >= 0xe0020 && r < 0xe0080 }

const hexDigits = "0123456789ABCDEF"

// hexByte writes the lowest byte of r.
func hexByte(r rune) string { return hexDigits[r>>4&15:r>>4&15+1] + hexDigits[r&15:r&15+1] }

// ShellWord quotes text for bash and zsh. No shell can pass a zero byte.
func ShellWord(text string) string {
	// Only a name starts with `[, and a code block drops joiners.
	if !strings.Contains(Text(text), "`[") && markdown.StripBidiAndZeroWidth(text) == text {
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return "$'" + EscapeBytes(text, `\x`) + "'"
}

// EscapeBytes writes each byte but a letter, a digit and -._ as prefix and two
// hex digits. With "%" it does url.QueryEscape's job, for a fifth of the gas.
func EscapeBytes(text, prefix string) (escaped string) {
	from := 0
	for i, b := range []byte(text) {
		if b > 'z' || !(b >= 'a' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '-' || b == '.' || b == '_') {
			escaped, from = escaped+text[from:i]+prefix+hexDigits[b>>4:b>>4+1]+hexDigits[b&15:b&15+1], i+1
		}
	}
	return escaped + text[from:]
}
