package ui

import (
	"net/url"
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
)

// Query is what a form sent.
type Query map[string][]string

// ReadQuery parses up to room bytes of a query, and reports whether that was all.
func ReadQuery(raw string, room int) (q Query, isWhole bool) {
	const mostFields = 12
	kept := raw
	if len(kept) > room {
		kept = kept[:room]
		if at := strings.IndexByte(kept[room-2:], '%'); at >= 0 { // half an escape would void its field
			kept = kept[:room-2+at]
		}
	}
	fields := 1
	for at, b := range []byte(kept) {
		if b == '&' {
			if fields++; fields > mostFields {
				kept = kept[:at]
				break
			}
		}
	}
	values, _ := url.ParseQuery(kept) // a field with a bad escape counts as missing
	return Query(values), kept == raw
}

// Field is a line of a form.
type Field struct{ Name, Label, Value string }

// Form leads to page. gnoweb gives each name in the address to an input in its
// header, as an id, and a label would focus that one. A field whose name is in
// the address therefore goes by its other spelling.
func (q Query) Form(page string, fields ...Field) string {
	f := mdform.New("path", page)
	for _, line := range fields {
		if q[line.Name] != nil {
			line.Name = Capitalized(line.Name)
		}
		f.Input(line.Name, "placeholder", line.Label, "value", line.Value)
	}
	return f.String() + "\n"
}

// Typed returns exactly what was typed for name.
func (q Query) Typed(name string) string {
	for _, spelling := range []string{name, Capitalized(name)} {
		if values := q[spelling]; values != nil {
			return values[0]
		}
	}
	return ""
}

// Line returns what was typed for name, or preset if that is nothing. A line
// break would end a form's field, so control characters become spaces.
func (q Query) Line(name, preset string) string {
	line := []byte(q.Typed(name))
	for i, b := range line {
		if b < ' ' {
			line[i] = ' '
		}
	}
	if text := strings.TrimSpace(string(line)); text != "" {
		return text
	}
	return preset
}
