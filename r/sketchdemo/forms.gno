package sketchdemo

import (
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
)

// query is url.Values, whose name in a signature would cost every Add.
type query = map[string][]string

// field is a line of a form.
type field = struct{ name, label, value string }

// form leads to page. gnoweb gives each name in the address to an input in its
// header, as an id, and a label would focus that one. A field whose name is in
// the address therefore goes by its other spelling.
func form(q query, page string, fields ...field) string {
	f := mdform.New("path", page)
	for _, line := range fields {
		if q[line.name] != nil {
			line.name = capitalized(line.name)
		}
		f.Input(line.name, "placeholder", line.label, "value", line.value)
	}
	return f.String() + "\n"
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// typed returns exactly what was typed for name.
func typed(q query, name string) string {
	for _, spelling := range []string{name, capitalized(name)} {
		if values := q[spelling]; values != nil {
			return values[0]
		}
	}
	return ""
}

// typedLine returns what was typed for name, or preset if that is nothing. A line
// break would end a form's field, so control characters become spaces.
func typedLine(q query, name, preset string) string {
	line := []byte(typed(q, name))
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

func lookUpForm(q query) string { return form(q, "key", field{name: "k", label: "A key to look up"}) }

func addForm(q query) string { return form(q, "add", field{name: "key", label: "A key to add"}) }
