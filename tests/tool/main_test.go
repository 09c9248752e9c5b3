// Package tool tests the gnosketch command as its users run it.
package tool

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
