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

// declareFilters is declare for count filters. Several are too large for one
// transaction, so a function makes one at a time.
func declareFilters(count int, name, alias, variable string, args ...any) string {
	if count == 1 {
		return declare(name, alias, variable, args...)
	}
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

func declareDistinct(precision int) string {
	return declare("hyperloglog", "", "distinct", precision) + forCaller("Visit counts its caller once.", "", "distinct.Add(caller.Address().String())")
}

func declareSet() string {
	imports, _ := importOf("keyset", "")
	return imports + "\n\nvar acted = keyset.New()" + forCaller("Act serves each address once.", "", `if !acted.Add(caller.Address().String()) {
		panic("you have done this already")
	}`)
}

func declareCounts() string {
	imports, _ := importOf("keycount", "")
	return `import "strings"` + "\n" + imports + "\n\nvar points = keycount.New()" +
		forCaller("Earn gives its caller a point.", "", `if _, err := points.Add(caller.Address().String()); err != nil {
		panic(err)
	}`) + forCaller("Give moves n of its caller's points to another address.", ", to address, n int64", `if !to.IsValid() || n < 1 {
		panic("give a valid address at least 1 point")
	}
	if _, err := points.AddN(caller.Address().String(), -n); err != nil {
		panic("you have too few points")
	}
	// An address in capitals is the same account.
	if _, err := points.AddN(strings.ToLower(to.String()), n); err != nil {
		panic(err)
	}`)
}

func declareLimiter(callers, calls, blocks int) string {
	return `import "chain/runtime"` + "\n" + declare("throttle", "", "limiter", callers, calls, blocks) +
		forCaller("Call reverts past the caller's limit.", "", `if !limiter.Allow(caller.Address().String(), runtime.ChainHeight()) {
		panic("too many calls; try again later")
	}`)
}

// forCaller returns a function whose body keys on the caller. Its doc starts with its name.
func forCaller(doc, parameters, body string) string {
	return "\n\n// " + doc + "\nfunc " + strings.Fields(doc)[0] + "(cur realm" + parameters + `) {
	caller := cur.Previous()
	if caller.Subpath() != "" { // a realm can mint any number of these addresses
		panic("call with your own address")
	}
	` + body + "\n}"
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
