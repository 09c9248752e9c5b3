package gnopkg

import (
	"go/scanner"
	"go/token"
	"maps"
	"slices"
)

// SameCode reports whether two packages differ in nothing that runs. Comments, white
// space and files that hold no code do not count.
func SameCode(a, b Package) bool {
	return a.Path == b.Path && maps.EqualFunc(a.runningCode(), b.runningCode(), slices.Equal)
}

// lexeme is a token, with its text if its kind does not settle that.
type lexeme struct {
	kind token.Token
	text string
}

// runningCode returns, by name, the lexemes of each file that has more than a package clause.
func (p Package) runningCode() map[string][]lexeme {
	code := map[string][]lexeme{}
	for name, body := range p.Files {
		if !IsCode(name) {
			continue
		}
		lexemes := scan(body)
		if !isPackageClause(lexemes) {
			code[name] = lexemes
		}
	}
	return code
}

func isPackageClause(lexemes []lexeme) bool {
	return len(lexemes) == 3 && lexemes[0].kind == token.PACKAGE // then a name and a semicolon
}

func scan(code string) []lexeme {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var lexer scanner.Scanner
	lexer.Init(file, []byte(code), nil, 0)

	var lexemes []lexeme
	for {
		_, kind, text := lexer.Scan()
		switch kind {
		case token.EOF:
			return lexemes
		case token.SEMICOLON: // it is the same whether typed or implied
			text = ""
		case token.RPAREN, token.RBRACK, token.RBRACE: // a separator here only follows from where the lines break
			lexemes = trimSeparator(lexemes)
		}
		lexemes = append(lexemes, lexeme{kind, text})
	}
}

func trimSeparator(lexemes []lexeme) []lexeme {
	if len(lexemes) == 0 {
		return lexemes
	}
	last := len(lexemes) - 1
	if lexemes[last].kind == token.SEMICOLON || lexemes[last].kind == token.COMMA {
		return lexemes[:last]
	}
	return lexemes
}
