package live

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func traceOf(t *testing.T, body string) *trace {
	s := source{}
	require.NoError(t, s.add("realm.gno", `package realm
func LoadPiece(cur realm, i, n int, data []byte) {`+body+`}
func Restore(cur realm, data []byte) { backup.LoadPiece(0, 1, data) }
func load(_ int, f *bloom.Filter, data []byte) { f.LoadPiece(0, 1, data) }
func (s *State) fill(data []byte) { load(0, s.list, data) }
func again(s *State) { again(s.next); again(s.next) }`))
	return s.trace("LoadPiece")
}

func TestATraceFindsWhatLoadPieceWrites(t *testing.T) {
	for body, want := range map[string]string{
		`backup = list.Clone(); list.LoadPiece(i, n, data)`:                     "list",
		`backup := &state.list; backup.LoadPiece(i, n, data)`:                   "state.list",
		`again(state); state.fill(data)`:                                        "state.list",
		`f, _ := tree.Get("f").(*bloom.Filter); load(0, f, data)`:               `tree.Get("f")`,
		`next := 1 - active; lists[next].LoadPiece(i, n, data)`:                 "lists[1 - active]",
		`f := live; if staging { f = next }; f.LoadPiece(i, n, data)`:           unknown,
		`for _, backup := range lists { backup.LoadPiece(i, n, data) }`:         "lists[?]",
		`with(func(backup *bloom.Filter) { backup.LoadPiece(i, n, data) })`:     unknown,
		`var backup *bloom.Filter; backup = list; backup.LoadPiece(i, n, data)`: unknown,
	} {
		assert.Equal(t, []string{want}, traceOf(t, body).receivers, body)
	}
}

func TestATraceMentionsNoVariableThatTheCodeLeavesAlone(t *testing.T) {
	code := traceOf(t, `helper.Load(state.list, &whole, lists[i], data)`)
	for variable, want := range map[string]bool{
		"state.list": true, "whole.list": true, "lists[2]": true,
		"backup": false, "state.backup": false, "state.list2": false, "list": false,
	} {
		assert.Equal(t, want, code.mentions(variable), variable)
	}
}
