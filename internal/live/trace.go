package live

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// trace is what a realm's function touches, by its source. Nothing else can tell:
// a query does not pass the owner's check, and a simulation shows no variable.
type trace struct {
	receivers []string // on which it calls the method of its own name
	mentioned []string // variables and their fields

	source source
	name   string
	visits map[*ast.FuncDecl]int
}

// unknown stands for a local variable that is no one expression. It does not parse.
const unknown = "?"

// trace follows a function through those of the realm that it calls.
func (s source) trace(name string) *trace {
	t := &trace{source: s, name: name, visits: map[*ast.FuncDecl]int{}}
	t.enter(name, nil)
	if slices.ContainsFunc(t.receivers, func(r string) bool { return strings.Index(r, unknown) > 0 }) {
		t.mentioned = t.receivers // one is some item of a collection, for which no other variable can stand
	}
	return t
}

// enter follows a call. A method's first argument is its receiver.
func (t *trace) enter(function string, args []string) {
	for _, f := range t.source[function] {
		if t.visits[f]++; t.visits[f] > 8 { // it may be recursive
			continue
		}
		params := f.Type.Params.List
		if f.Recv != nil {
			params = slices.Concat(f.Recv.List, params)
		}
		locals, rest := scope{}, args
		for _, param := range params {
			for i := range max(1, len(param.Names)) {
				arg := unknown
				if len(rest) > 0 {
					arg, rest = rest[0], rest[1:]
				}
				if i < len(param.Names) {
					locals[param.Names[i].Name] = arg
				}
			}
		}
		ast.Inspect(f.Body, func(node ast.Node) bool { return t.visit(node, locals) })
	}
}

func (t *trace) visit(node ast.Node, locals scope) (deeper bool) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, left := range node.Lhs {
			value := unknown
			if i < len(node.Rhs) {
				value = locals.spell(node.Rhs[i])
			}
			if name := types.ExprString(left); locals[name] != "" {
				locals[name] = unknown
			} else if node.Tok == token.DEFINE {
				locals[name] = value
			}
		}
	case *ast.ValueSpec:
		locals.hide(node.Names...)
	case *ast.Field: // a function literal's parameter
		locals.hide(node.Names...)
	case *ast.RangeStmt:
		if name, ok := node.Value.(*ast.Ident); ok {
			locals[name.Name] = locals.spell(node.X) + "[" + unknown + "]"
		}
	case *ast.CallExpr:
		function, args := types.ExprString(node.Fun), []string(nil)
		if method, ok := node.Fun.(*ast.SelectorExpr); ok {
			function, args = "."+method.Sel.Name, []string{locals.spell(method.X)}
			if method.Sel.Name == t.name {
				t.receivers, t.mentioned = append(t.receivers, args[0]), append(t.mentioned, args[0])
			}
		}
		for _, arg := range node.Args {
			args = append(args, locals.spell(arg))
		}
		t.enter(function, args)
	case *ast.Ident, *ast.SelectorExpr:
		spelt := types.ExprString(node.(ast.Expr))
		t.mentioned = append(t.mentioned, locals.spell(node.(ast.Expr)))
		return strings.ContainsAny(spelt, "([") // state.list is no mention of all of state
	}
	return true
}

// mentions reports whether the code names a variable, a part of it, or what holds it.
func (t *trace) mentions(variable string) bool {
	inside := func(part, whole string) bool {
		rest, ok := strings.CutPrefix(part+".", whole)
		return ok && strings.IndexAny(rest, ".[(") == 0
	}
	return slices.ContainsFunc(t.mentioned, func(name string) bool { return inside(name, variable) || inside(variable, name) })
}

// scope has, for each local variable, an expression in the realm's scope.
type scope map[string]string

func (s scope) hide(names ...*ast.Ident) {
	for _, name := range names {
		s[name.Name] = unknown
	}
}

var (
	word              = regexp.MustCompile(`"[^"]*"|\.?[\pL\d_]+`)
	importedAssertion = regexp.MustCompile(`\.\(\*?\w+\.\w+\)`) // a query cannot name the type, and need not
)

// spell returns an expression as a query can ask it.
func (s scope) spell(expression ast.Expr) string {
	text := importedAssertion.ReplaceAllString(strings.TrimPrefix(types.ExprString(expression), "&"), "")
	return word.ReplaceAllStringFunc(text, func(w string) string { return cmp.Or(s[w], w) })
}
