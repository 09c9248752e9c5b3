// Package realms tests the demo and the examples, through a node, gnoweb and a browser.
package realms

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
