package realm

// A name is an expression in the realm's scope, in which m[#2] is a map's third item.

import (
	"fmt"
	"go/ast"
	"go/parser"
	"strings"
)

// apply returns the expression that a format makes of a name. It reaches an item
// by its position with a loop, since gno ranges over a map in a fixed order.
func apply(format, name string) string {
	before, rest, hasPosition := strings.Cut(name, "[#")
	if !hasPosition || parses(name) {
		return fmt.Sprintf(format, name)
	}
	position, after, _ := strings.Cut(rest, "]")
	key := fmt.Sprint("_key", len(after)) // another name for each loop
	items := before
	for !parses(items) && strings.HasPrefix(items, "(*") { // its bracket closes after the position
		items = items[len("(*"):]
	}
	const loop = `func(_left int) any {
		for %s := range %s {
			if _left == 0 { return %s }
			_left--
		}
		panic("no such item")
	}(%s)`
	return fmt.Sprintf(loop, key, items, apply(format, before+"["+key+"]"+after), position)
}

func parses(expression string) bool {
	_, err := parser.ParseExpr(expression)
	return err == nil
}

func isCall(expression string) bool {
	parsed, _ := parser.ParseExpr(expression)
	_, isCall := parsed.(*ast.CallExpr)
	return isCall
}

// callOn returns an expression that calls a method, given as in "Total(int64) int64".
// It works whatever the receiver is declared as: a query cannot name an imported
// type, but it can assert an interface.
func callOn(receiver, method string, args ...any) string {
	name, _, _ := strings.Cut(method, "(")
	spelt := make([]string, len(args))
	for i, arg := range args {
		spelt[i] = fmt.Sprintf("%#v", arg)
	}
	return fmt.Sprintf("func(v any, _ ...any) any { return v }(%s).(interface{ %s }).%s(%s)", receiver, method, name, strings.Join(spelt, ", "))
}
