// Package packages tests the packages in p/ on real nodes: gas, storage and determinism.
package packages

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
