package chain

import (
	"fmt"
	"time"

	"github.com/gnolang/gno/gno.land/pkg/gnoland"
	"github.com/gnolang/gno/gno.land/pkg/integration"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	bft "github.com/gnolang/gno/tm2/pkg/bft/types"
	"github.com/gnolang/gno/tm2/pkg/crypto/ed25519"
	"github.com/gnolang/gno/tm2/pkg/db/pebbledb"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/gnopkg"
)

// Options are the ways in which a node can differ. The zero value is a node in
// memory, on a free port, that makes blocks only for transactions.
type Options struct {
	Port   int              // for RPC
	Clock  bool             // also make a block every BlockTime
	Dir    string           // keeps the chain on disk there, and carries on from what it finds
	Params func(*vm.Params) // changes the genesis
}

func (options Options) config() (*gnoland.InMemoryNodeConfig, error) {
	root, err := gnopkg.GnoRoot()
	if err != nil {
		return nil, err
	}
	config := integration.TestingMinimalNodeConfig(root)
	if options.Dir != "" {
		if config.DB, err = pebbledb.NewPebbleDB("node", options.Dir); err != nil {
			return nil, err
		}
	}
	config.PrivValidator = bft.NewMockPVWithPrivKey(ed25519.GenPrivKeyFromSecret([]byte(LocalID))) // the same after a restart
	config.Genesis = integration.DefaultTestingGenesisConfig(root, config.PrivValidator.PubKey(), config.TMConfig)
	config.Genesis.ChainID = LocalID
	config.Genesis.ConsensusParams.Block.MaxGas = BlockGas

	state := config.Genesis.AppState.(gnoland.GnoGenesisState)
	state.Balances[0].Amount = std.MustParseCoins("1000000000000000ugnot")
	if options.Params != nil {
		options.Params(&state.VM.Params)
	}
	config.Genesis.AppState = state

	rpc := config.TMConfig.RPC
	rpc.ListenAddress = fmt.Sprintf("tcp://127.0.0.1:%d", options.Port)
	rpc.GRPCListenAddress = ""
	rpc.Unsafe = false
	// As long as can be, for gnokey on a slow machine. Any longer would raise the limit on every answer.
	rpc.TimeoutBroadcastTxCommit = answerTime - time.Second

	consensus := config.TMConfig.Consensus
	consensus.TimeoutCommit = time.Millisecond
	if options.Clock {
		consensus.CreateEmptyBlocks = true
		consensus.CreateEmptyBlocksInterval = BlockTime
	}

	return config, nil
}
