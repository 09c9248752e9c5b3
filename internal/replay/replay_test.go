package replay

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnUndercountFails(t *testing.T) {
	require.NoError(t, Report{Top: []Count{{"a", 5, 5}, {"b", 3, 4}}}.Check())
	require.EqualError(t, Report{Top: []Count{{"a", 5, 5}, {"b", 3, 2}}}.Check(), `the estimate for "b" is 2, under its true count of 3`)
}

func TestKeysStayTextInATerminal(t *testing.T) {
	var out strings.Builder
	Report{Keys: 1, Top: []Count{{"a\u202eb", 1, 1}}}.Print(&out)
	require.Contains(t, out.String(), `"a\u202eb"`)
}
