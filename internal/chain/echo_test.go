package chain

import (
	"testing"
	"time"

	bft "github.com/gnolang/gno/tm2/pkg/bft/types"
	"github.com/gnolang/gno/tm2/pkg/events"
	"github.com/stretchr/testify/require"
)

func TestAListenerThatComesLateStillHearsTheResult(t *testing.T) {
	announcer := events.NewEventSwitch()
	require.NoError(t, announcer.Start())
	defer announcer.Stop()
	defer echoResults(announcer)()

	result := bft.EventTx{Result: bft.TxResult{Height: 7, Tx: bft.Tx("tx")}}
	announcer.FireEvent(result)
	heard := make(chan events.Event, 1)
	announcer.AddListener("late", func(event events.Event) { heard <- event })
	select {
	case event := <-heard:
		require.Equal(t, result, event)
	case <-time.After(time.Minute):
		t.Fatal("the result was announced only once")
	}
}
