package chain

import (
	events "github.com/gnolang/gno/gnovm/stdlibs/chain"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
)

// Receipt is what the chain reported of a transaction.
type Receipt struct {
	Gas    int64
	Bytes  int64 // by which storage grew
	Stored int64 // the same, but for the calls in which it shrank
	Height int64
	Result string
	Events []abci.Event
}

func receiptOf(result abci.ResponseDeliverTx, height int64) (Receipt, error) {
	receipt := Receipt{Gas: result.GasUsed, Height: height, Result: string(result.Data), Events: result.Events}
	for _, event := range result.Events {
		switch event := event.(type) {
		case events.StorageDepositEvent:
			receipt.Bytes += event.BytesDelta
			receipt.Stored += event.BytesDelta
		case events.StorageUnlockEvent:
			receipt.Bytes += event.BytesDelta
		}
	}
	return receipt, refusal(result.ResponseBase)
}
