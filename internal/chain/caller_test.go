package chain

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestASilentNodeIsReportedAndThenGivenUp(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		io.Copy(io.Discard, request.Body) // or the server would not notice the client leave
		<-request.Context().Done()
	}))
	defer silent.Close()
	client, err := Dial(silent.URL, LocalID, nil)
	require.NoError(t, err)
	client.AnswerTime = 600 * time.Millisecond
	news := make(chan string, 1)
	client.Notify = func(text string) { news <- text }

	_, err = client.Height(t.Context())
	require.ErrorIs(t, err, ErrTooSlow)
	require.Len(t, news, 1)
	require.Equal(t, "The node has not answered for 100ms. Waiting up to 600ms in all.", <-news)
}
