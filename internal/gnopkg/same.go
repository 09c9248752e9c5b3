package gnopkg

import (
	"fmt"
	"go/scanner"
	"go/token"
)

// SameCode reports whether two packages differ in nothing that runs. Comments, white
// space and files that hold no code do not count.
func SameCode(a, b Package) bool { return a.runningCode() == b.runningCode() }

func (p Package) runningCode() string {
	code := []byte(p.Path)
	for _, file := range p.MemFiles() {
		if !IsCode(file.Name) {
			continue
		}
		if tokens := tokens(file.Body); len(tokens) != 3 || tokens[0] != "package" { // more than a package clause
			code = fmt.Appendf(code, "\n%q %q", file.Name, tokens)
		}
	}
	return string(code)
}

func tokens(code string) (texts []string) {
	var lexer scanner.Scanner
	lexer.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for _, kind, text := lexer.Scan(); kind != token.EOF; _, kind, text = lexer.Scan() {
		if kind.IsOperator() { // a semicolon is the same whether typed or implied
			text = kind.String()
		}
		// Before a closing bracket, a separator only follows from where the lines break.
		if last := len(texts) - 1; last >= 0 && (text == ")" || text == "]" || text == "}") && (texts[last] == ";" || texts[last] == ",") {
			texts = texts[:last]
		}
		texts = append(texts, text)
	}
	return texts
}
