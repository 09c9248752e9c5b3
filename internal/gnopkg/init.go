package gnopkg

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
)

// RealmsInInit returns the realms that p's variables and init functions use, directly
// or through p's other functions. It goes by names, so it may give one too many.
func (p Package) RealmsInInit() []string {
	index := p.indexNames()
	used := map[string]bool{}
	index.visit("init", used)

	var realms []string
	for name := range used {
		realms = append(realms, index.realms[name]...)
	}
	slices.Sort(realms)
	return slices.Compact(realms)
}

// nameIndex says what each name in a package can stand for.
type nameIndex struct {
	realms map[string][]string   // the paths that are imported under it
	code   map[string][]ast.Decl // functions and methods; the variables count as part of init
}

func (p Package) indexNames() nameIndex {
	index := nameIndex{
		realms: map[string][]string{},
		code:   map[string][]ast.Decl{},
	}
	for name, body := range p.Files {
		if !IsCode(name) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, body, parser.SkipObjectResolution)
		if err != nil { // the rehearsal reports it
			continue
		}
		index.addRealms(file)
		index.addCode(file)
	}
	return index
}

func (x nameIndex) addRealms(file *ast.File) {
	for _, imported := range file.Imports {
		pkgPath, _ := strconv.Unquote(imported.Path.Value)
		if !gnolang.IsRealmPath(pkgPath) {
			continue
		}
		name := gnolang.LastPathElement(pkgPath)
		if imported.Name != nil {
			name = imported.Name.Name
		}
		x.realms[name] = append(x.realms[name], pkgPath)
	}
}

func (x nameIndex) addCode(file *ast.File) {
	for _, declaration := range file.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			name := declaration.Name.Name
			x.code[name] = append(x.code[name], declaration)
		case *ast.GenDecl:
			if declaration.Tok == token.VAR {
				x.code["init"] = append(x.code["init"], declaration)
			}
		}
	}
}

// visit adds name to used, with every name that its code leads to.
func (x nameIndex) visit(name string, used map[string]bool) {
	if used[name] {
		return
	}
	used[name] = true
	for _, declaration := range x.code[name] {
		for node := range ast.Preorder(declaration) {
			if identifier, ok := node.(*ast.Ident); ok {
				x.visit(identifier.Name, used)
			}
		}
	}
}
