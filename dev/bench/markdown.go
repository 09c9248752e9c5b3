package bench

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"gnosketch/internal/terminal"
)

// Tables are pieces of markdown by name.
type Tables map[string]string

// add starts a table. Its first column is text, and the others are figures.
func (t Tables) add(name string, headers ...string) (addRow func(cells ...string)) {
	addRow = func(cells ...string) { t[name] += "| " + strings.Join(cells, " | ") + " |\n" }
	addRow(headers...)
	t[name] += "|---|" + strings.Repeat("--:|", len(headers)-1) + "\n"
	return addRow
}

var slot = regexp.MustCompile(`(?s)<!-- bench:(\S+) -->\n.*?<!-- /bench -->`)

// Rewrite replaces what a file has between <!-- bench:NAME --> and <!-- /bench -->.
func (t Tables) Rewrite(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	rewritten := slot.ReplaceAllStringFunc(string(text), func(old string) string {
		name := slot.FindStringSubmatch(old)[1]
		if t[name] == "" {
			err = fmt.Errorf("%s wants the table %s, and there is none", file, name)
		}
		return "<!-- bench:" + name + " -->\n" + t[name] + "<!-- /bench -->"
	})
	if err != nil {
		return err
	}
	return os.WriteFile(file, []byte(rewritten), 0o644)
}

var english = terminal.English

func number[T int | int64](n T) string { return english.Sprintf("%d", n) }

func millions(gas int64) string {
	switch {
	case gas == notMeasured:
		return ""
	case gas == overBlock:
		return "over"
	case gas >= 100e6:
		return english.Sprintf("%.0f", float64(gas)/1e6)
	}
	return english.Sprintf("%.2f", float64(gas)/1e6)
}

func percent(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }
