package chain

import (
	"testing"
	"testing/synctest"
	"time"

	bft "github.com/gnolang/gno/tm2/pkg/bft/types"
	"github.com/gnolang/gno/tm2/pkg/events"
	"github.com/stretchr/testify/require"
)

func TestALateListenerHearsAResultOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		announcer, heard := events.NewEventSwitch(), make(chan int64, 10)
		stop := echoResults(announcer)
		announcer.FireEvent(bft.EventTx{Result: bft.TxResult{Height: 7}})
		announcer.AddListener("late", func(event events.Event) { heard <- event.(bft.EventTx).Result.Height })
		time.Sleep(time.Minute)
		require.Len(t, heard, 1)
		require.Equal(t, int64(7), <-heard)

		announcer.FireEvent(bft.EventTx{Result: bft.TxResult{Height: 8}})
		stop()
		time.Sleep(time.Minute)
		require.Len(t, heard, 1, "an echo came after stop")
	})
}
