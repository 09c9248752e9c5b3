// Package deploy moves the packages to a user's namespace: onto a chain, or
// into a workspace.
package deploy
