package keyfile

import (
	"net/netip"
	"regexp"
	"strings"
	"sync"
)

var (
	listComment = regexp.MustCompile(`(^|[\s\pZ])#([\s\pZ]|$)`) // a # that touches a word is part of a key, as in #gno and C#
	anyComment  = regexp.MustCompile(`#`)
)

// line is a line's text, trimmed and without its comment.
type line struct {
	number int
	text   string
}

// scanLines calls take with each line that has more than a comment.
func (s *scanner) scanLines(text *lines, comment *regexp.Regexp, take func(line) error) error {
	for text.next() {
		l := line{text.number, trim(text.Text())}
		if comment != nil && strings.Contains(l.text, "#") {
			if at := comment.FindStringIndex(l.text); at != nil {
				l.text = trim(l.text[:at[0]])
				s.noteAt(l.number, "cut a # comment from this line")
			}
		}
		if l.text == "" {
			continue
		}
		if err := take(l); err != nil {
			return err
		}
	}
	return text.err()
}

func (s *scanner) takeLine(l line) error {
	if strings.Contains(l.text, "\t") {
		return s.errorAt(l.number, "the line has a tab; if the file has columns, %s", useColumn)
	}
	return s.take(l.number, Arrival{Key: l.text, Count: 1})
}

// scanList judges a list by its opening lines, so one odd key further down stops nothing.
func (s *scanner) scanList(text *lines) error {
	var opening []line
	checkOpening := sync.OnceValue(func() error { return s.checkSigns(opening, listSigns) })
	fault := s.scanLines(text, listComment, func(l line) error {
		if len(opening) < sampleRows {
			opening = append(opening, l)
			return s.takeLine(l)
		}
		if err := checkOpening(); err != nil {
			return err
		}
		return s.takeLine(l)
	})
	if err := checkOpening(); err != nil { // a sign explains more than a fault in one line
		return err
	}
	return fault
}

func (s *scanner) scanHosts(text *lines) error {
	return s.scanLines(text, anyComment, func(l line) error {
		fields := strings.Fields(l.text)
		_, err := netip.ParseAddr(fields[0])
		if err != nil || len(fields) == 1 {
			return s.errorAt(l.number, "a hosts file has an IP address and then names on each line, not %s; mend the line, or if every line is one key give -format list", Quote(l.text))
		}
		for _, name := range fields[1:] {
			if err := s.takeLine(line{l.number, name}); err != nil {
				return err
			}
		}
		return nil
	})
}
