package chain

import (
	"sync"
	"time"

	bft "github.com/gnolang/gno/tm2/pkg/bft/types"
	"github.com/gnolang/gno/tm2/pkg/events"
)

// echoResults announces each transaction's result a second time, a second later,
// until stop is called.
//
// gno's RPC server starts to listen for a result only after the mempool has
// taken the transaction. A busy node that commits at once can beat it, and
// gnokey would then wait in vain for a transaction that has succeeded.
func echoResults(announcer events.EventSwitch) (stop func()) {
	var (
		echoed  sync.Map // the results whose echo is due
		firing  sync.Mutex
		stopped bool
	)
	announcer.AddListener("echo", func(event events.Event) {
		tx, ok := event.(bft.EventTx)
		if !ok {
			return
		}
		place := [2]int64{tx.Result.Height, int64(tx.Result.Index)}
		if _, isEcho := echoed.LoadAndDelete(place); isEcho {
			return
		}
		echoed.Store(place, nil)
		time.AfterFunc(time.Second, func() {
			firing.Lock()
			defer firing.Unlock()
			if !stopped { // firing on a stopped switch can panic
				announcer.FireEvent(event)
			}
		})
	})
	return func() {
		firing.Lock()
		defer firing.Unlock()
		stopped = true
	}
}
