package kinds

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRowsGoOutInBatchesAsOneList(t *testing.T) {
	for _, rows := range []int{1, batchRows, 2*batchRows + 1} {
		var text, list strings.Builder
		for _, w := range []RowWriter{{Out: &text}, {Out: &list, JSON: true}} {
			for i := range rows {
				w.Add(Row("[k"+strconv.Itoa(i), Facts{{"contains", true}}))
				require.LessOrEqual(t, len(w.batch), batchRows)
			}
			require.NoError(t, w.Close())
		}
		var parsed []struct{ Key string }
		require.NoError(t, json.Unmarshal([]byte(list.String()), &parsed))
		require.Len(t, parsed, rows)
		want := []string{"contains  key"}
		for i, row := range parsed {
			require.Equal(t, "[k"+strconv.Itoa(i), row.Key)
			want = append(want, "true      "+row.Key)
		}
		require.Equal(t, strings.Join(want, "\n")+"\n", text.String())
	}
}

func TestAFailedWriteOfRowsIsReported(t *testing.T) {
	full := errors.New("no space")
	reader, writer := io.Pipe()
	reader.CloseWithError(full)
	w := RowWriter{Out: writer}
	w.Add(Row("a", nil))
	require.ErrorIs(t, w.Close(), full)
}
