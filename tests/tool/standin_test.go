package tool

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/gnolang/gno/tm2/pkg/amino"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
	ctypes "github.com/gnolang/gno/tm2/pkg/bft/rpc/core/types"
	rpctypes "github.com/gnolang/gno/tm2/pkg/bft/rpc/lib/types"
	bft "github.com/gnolang/gno/tm2/pkg/bft/types"

	"gnosketch/internal/chain"
)

// standIn is a server on loopback that passes requests to a real node, except
// those that a test answers as a real network might.
type standIn struct {
	url    string
	answer atomic.Pointer[func(*rpcCall)]
}

// rpcCall is one request. It goes to the node unless the test has answered it.
type rpcCall struct {
	rpctypes.RPCRequest
	Path     string // of a query
	Data     []byte // of a query
	Tx       bft.Tx // of a broadcast
	http     *http.Request
	node     *chain.Node
	out      http.ResponseWriter
	answered bool
}

func newStandIn(t *testing.T, node *chain.Node) *standIn {
	s := &standIn{}
	s.on(func(*rpcCall) {})
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		call := &rpcCall{http: request, node: node, out: out}
		var params struct {
			Path     string
			Data, Tx []byte
		}
		if json.Unmarshal(must(io.ReadAll(request.Body)), &call.RPCRequest) != nil || json.Unmarshal(call.Params, &params) != nil {
			t.Errorf("the stand-in cannot read a call of %q", call.Method)
		}
		call.Path, call.Data, call.Tx = params.Path, params.Data, params.Tx
		if (*s.answer.Load())(call); !call.answered {
			out.Write(call.forward())
		}
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *standIn) on(answer func(*rpcCall)) { s.answer.Store(&answer) }

// onBroadcast has answer called for broadcasts alone.
func (s *standIn) onBroadcast(answer func(*rpcCall)) {
	s.on(func(call *rpcCall) {
		if call.Tx != nil {
			answer(call)
		}
	})
}

// onQuery gives data in answer to every query of a path.
func (s *standIn) onQuery(path, data string) {
	s.on(func(call *rpcCall) {
		if call.Path == path {
			call.replyData(data)
		}
	})
}

// onEval has before called ahead of each query whose expression has a text.
func (s *standIn) onEval(text string, before func()) {
	s.on(func(call *rpcCall) {
		if bytes.Contains(call.Data, []byte(text)) {
			before()
		}
	})
}

// forward returns the node's answer.
func (c *rpcCall) forward() []byte {
	response, err := http.Post("http://"+c.node.Remote, "application/json", bytes.NewReader(must(json.Marshal(c.RPCRequest))))
	if err != nil { // the test has ended
		return nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return body
}

func (c *rpcCall) replyJSON(result []byte) {
	c.answered = true
	json.NewEncoder(c.out).Encode(rpctypes.RPCResponse{JSONRPC: "2.0", ID: c.ID, Result: result})
}

func (c *rpcCall) replyData(data string) {
	c.replyJSON(amino.MustMarshalJSON(ctypes.ResultABCIQuery{Response: abci.ResponseQuery{ResponseBase: abci.ResponseBase{Data: []byte(data)}}}))
}

func (c *rpcCall) fail(status int) {
	c.answered = true
	c.out.WriteHeader(status)
}

// keep answers as a node that has the transaction in its mempool, and no block for it yet.
func (c *rpcCall) keep() {
	if c.Method == "broadcast_tx_commit" {
		c.fail(http.StatusGatewayTimeout)
		return
	}
	c.replyJSON(amino.MustMarshalJSON(ctypes.ResultBroadcastTx{Hash: c.Tx.Hash()}))
}
