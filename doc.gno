// Package tests holds the tests that span several packages. It is never deployed.
package tests
