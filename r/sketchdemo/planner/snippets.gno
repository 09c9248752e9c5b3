package planner

// The planner's code. No two snippets declare the same name, so any of them can
// share a realm. A snippet is its imports, a blank line and its declarations.

import (
	"strconv"
	"strings"

	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// declare returns a variable that holds what MustNew makes of args. Alias is
// needed only for a window, whose package has the name of the other.
func declare(name, alias, variable string, args ...any) string {
	imports, qualifier := importOf(name, alias)
	return imports + "\n\nvar " + variable + " = " + mustNew(qualifier, args)
}

// declareFilters is declare for count filters. They are too large for one
// transaction, so a function makes one at a time.
func declareFilters(count int, name, alias, variable string, args ...any) string {
	imports, qualifier := importOf(name, alias)
	n, kind, maker := strconv.Itoa(count), "*"+qualifier+".Filter", "Grow"+ui.Capitalized(variable)
	return `import "crypto/sha256"
` + imports + `

var ` + variable + ` []` + kind + `

// ` + maker + ` makes the next filter. Call it ` + n + ` times before the first key.
func ` + maker + `(cur realm) {
	if len(` + variable + `) < ` + n + ` {
		` + variable + ` = append(` + variable + `, ` + mustNew(qualifier, args) + `)
	}
}

// ` + variable + `For returns the filter that key belongs in.
func ` + variable + `For(key string) ` + kind + ` {
	sum := sha256.Sum256([]byte(key))
	return ` + variable + `[(int(sum[0])<<16|int(sum[1])<<8|int(sum[2]))%` + n + `]
}`
}

// narrowSketch is the declaration of counts with 32-bit counters.
func narrowSketch(width int) string {
	return `var counts *countminsketch.Sketch

func init() {
	var err error
	counts, err = countminsketch.NewWith(countminsketch.Config{
		Width: ` + strconv.Itoa(width) + `, Depth: ` + strconv.Itoa(sketchDepth) + `, CounterBits: 32,
	})
	if err != nil {
		panic(err)
	}
}`
}

func declareSet() string {
	imports, _ := importOf("keyset", "")
	return imports + "\n\nvar acted = keyset.New()" + forCaller("Act serves each address once.", `if !acted.Add(caller.Address().String()) {
		panic("you have done this already")
	}`)
}

func declareLimiter(callers, calls, blocks int) string {
	return `import "chain/runtime"` + "\n" + declare("throttle", "", "limiter", callers, calls, blocks) +
		forCaller("Call reverts past the caller's limit.", `if !limiter.Allow(caller.Address().String(), runtime.ChainHeight()) {
		panic("too many calls; try again later")
	}`)
}

// forCaller returns a function whose statement keys on the caller. Its doc starts with its name.
func forCaller(doc, statement string) string {
	return "\n\n// " + doc + "\nfunc " + strings.Fields(doc)[0] + `(cur realm) {
	caller := cur.Previous()
	if caller.Subpath() != "" { // a realm can mint any number of these addresses
		panic("call with your own address")
	}
	` + statement + "\n}"
}

func importOf(name, alias string) (line, qualifier string) {
	path := `"gno.land` + ui.PackageURL(name) + `"`
	if alias == "" {
		return "import " + path, name
	}
	return "import " + alias + " " + path, alias
}

// mustNew writes the call for args, which are of type int or float64.
func mustNew(qualifier string, args []any) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		if share, ok := arg.(float64); ok {
			texts[i] = strconv.FormatFloat(share, 'g', 15, 64)
		} else {
			texts[i] = strconv.Itoa(arg.(int))
		}
	}
	return qualifier + ".MustNew(" + strings.Join(texts, ", ") + ")"
}

const treeImport = `import "gno.land/p/nt/bptree/v0"` + "\n\n"

func countingTree() string {
	return treeImport + `var exactCounts = bptree.NewBPTree32()

// countExactly counts one arrival of key, and returns its count.
func countExactly(key string) int64 {
	count, _ := exactCounts.Get(key).(int64) // 0 for a new key
	exactCounts.Set(key, count+1)
	return count + 1
}`
}

func treeOfKeys(variable string) string {
	return treeImport + "// Set(key, true) adds a key, Has(key) finds it, and Size() counts them.\nvar " + variable + " = bptree.NewBPTree32()"
}
