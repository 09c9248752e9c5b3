// Package docs runs the code and the commands in the docs, today's and those of earlier releases.
package docs

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
