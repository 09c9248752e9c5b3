package live

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"gnosketch/internal/gnopkg"
)

// source has a realm's functions by name. A method's name starts with a dot.
//
// It also stands in for vm/qfuncs, which fails on a realm that has a variable
// whose value is a nil interface.
type source map[string][]*ast.FuncDecl

func (r Realm) source(ctx context.Context) (source, error) {
	p, err := r.Code(ctx, r.Path)
	if err != nil {
		return nil, err
	}
	s := source{}
	for _, file := range p.MemFiles() {
		if !gnopkg.IsCode(file.Name) {
			continue
		}
		if err := s.add(file.Name, file.Body); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s source) add(name, text string) error {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Body != nil {
			key := strings.Repeat(".", f.Recv.NumFields()) + f.Name.Name
			s[key] = append(s[key], f)
		}
	}
	return nil
}

// function returns the function of that name if it takes these types, or else nil.
func (s source) function(name string, params ...string) *ast.FuncDecl {
	if f := s[name]; len(f) == 1 && slices.Equal(typesOf(f[0].Type.Params), params) {
		return f[0]
	}
	return nil
}

// typesOf returns a type for each parameter or result.
func typesOf(list *ast.FieldList) (spelt []string) {
	if list != nil {
		for _, f := range list.List {
			name := strings.Replace(types.ExprString(f.Type), "uint8", "byte", 1)
			spelt = append(spelt, slices.Repeat([]string{name}, max(1, len(f.Names)))...)
		}
	}
	return spelt
}
