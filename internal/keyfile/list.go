package keyfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"regexp"
	"strings"
	"sync"
)

// In a list, a # that touches a word is part of a key, as in #gno and C#.
var listComment, anyComment = regexp.MustCompile(`(^|[\s\pZ])#([\s\pZ]|$)`), regexp.MustCompile(`#`)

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
		if l.text != "" {
			if err := take(l); err != nil {
				return err
			}
		}
	}
	return text.err()
}

func (s *scanner) takeLine(l line) error {
	if strings.Contains(l.text, "\t") {
		return s.errorAt(l.number, "the line has a tab; if the file has columns, %s", useColumn)
	}
	return s.takeAt(l.number, Arrival{Key: l.text, Count: 1})
}

func (s *scanner) takeAt(line int, arrival Arrival) error {
	if err := s.take(arrival); err != nil {
		return s.errorAt(line, "%v", err)
	}
	return nil
}

// scanList judges a list by its opening lines. A sign in them explains more than a fault in one.
func (s *scanner) scanList(text *lines) error {
	var opening []line
	checkOpening := sync.OnceValue(func() error { return s.checkSigns(opening, listSigns) })
	err := s.scanLines(text, listComment, func(l line) error {
		if len(opening) < sampleRows {
			opening = append(opening, l)
		} else if err := checkOpening(); err != nil {
			return err
		}
		return s.takeLine(l)
	})
	return cmp.Or(checkOpening(), err)
}

func (s *scanner) scanHosts(text *lines) error {
	return s.scanLines(text, anyComment, func(l line) error {
		fields := strings.Fields(l.text)
		_, err := netip.ParseAddr(fields[0])
		if err != nil || len(fields) == 1 {
			return s.errorAt(l.number, "a hosts file has an IP address and then names on each line, not %s; mend the line, or if every line is one key give -format list", Quote(l.text))
		}
		for i := 1; i < len(fields) && err == nil; i++ {
			err = s.takeLine(line{l.number, fields[i]})
		}
		return err
	})
}

// scanJSON reads an array a string at a time, so that memory does not follow the file.
func (s *scanner) scanJSON(text io.Reader) error {
	decoder := json.NewDecoder(text)
	if token, err := decoder.Token(); err == io.EOF {
		return nil
	} else if token != json.Delim('[') {
		return fmt.Errorf("%s does not start as a JSON array of strings; delete any comment above the array, or %s", s.name, useJQ)
	}
	for item := 1; ; item++ {
		token, err := decoder.Token()
		if key, ok := token.(string); ok {
			err = s.take(Arrival{Key: key, Count: 1})
		} else if token == json.Delim(']') {
			break
		} else if err == nil {
			err = errors.New("it is not a string; " + useJQ)
		}
		if err != nil {
			return readError(s.name, fmt.Errorf("item %d: %w", item, err))
		}
	}
	if _, err := decoder.Token(); err != io.EOF {
		return readError(s.name, cmp.Or(err, errors.New("there is more after the array; "+useJQ)))
	}
	return nil
}
