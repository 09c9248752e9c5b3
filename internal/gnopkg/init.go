package gnopkg

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
)

// RealmsInInit returns the realms that p's variables and init functions use, directly
// or through p's other functions. It goes by names, so it may give one too many.
func (p Package) RealmsInInit() []string {
	// The realms that each name refers to, and the code that it stands for.
	realms, code := map[string][]string{}, map[string][]ast.Node{}
	for name, body := range p.Files {
		file, err := parser.ParseFile(token.NewFileSet(), name, body, parser.SkipObjectResolution)
		if err != nil || !IsCode(name) { // the rehearsal reports what does not parse
			continue
		}
		for _, imported := range file.Imports {
			if pkgPath, _ := strconv.Unquote(imported.Path.Value); gnolang.IsRealmPath(pkgPath) {
				name := gnolang.LastPathElement(pkgPath)
				if imported.Name != nil {
					name = imported.Name.Name
				}
				realms[name] = append(realms[name], pkgPath)
			}
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				code[function.Name.Name] = append(code[function.Name.Name], function)
			} else if declaration.(*ast.GenDecl).Tok == token.VAR {
				code["init"] = append(code["init"], declaration)
			}
		}
	}

	used := map[string]bool{}
	for queue := []ast.Node{ast.NewIdent("init")}; len(queue) > 0; queue = queue[1:] {
		ast.Inspect(queue[0], func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok {
				queue = append(queue, code[name.Name]...)
				delete(code, name.Name)
				for _, pkgPath := range realms[name.Name] {
					used[pkgPath] = true
				}
			}
			return true
		})
	}
	return slices.Sorted(maps.Keys(used))
}
