package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/gnolang/gno/tm2/pkg/commands"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/crypto/keys"
	"github.com/kballard/go-shellquote"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/replay"
)

type demoFlags struct {
	replayFlags
	webPort, rpcPort int
	fund             []crypto.Address
}

func (f *demoFlags) RegisterFlags(flags *flag.FlagSet) {
	f.replayFlags.RegisterFlags(flags)
	flags.IntVar(&f.webPort, "web-port", 8888, "gnoweb's port on loopback; 0 takes a free one")
	flags.IntVar(&f.rpcPort, "rpc-port", demoRPCPort, "the node's port on loopback; 0 takes a free one")
	flags.Func("fund", "an address of your own to give 10,000 GNOT on the demo's chain", func(typed string) error {
		address, err := crypto.AddressFromBech32(typed)
		if err != nil {
			return errors.New("give an address (g1…); `gnokey list` shows yours")
		}
		f.fund = append(f.fund, address)
		return nil
	})
}

func newDemo(io commands.IO) *commands.Command {
	var flags demoFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "demo",
		ShortUsage: "gnosketch demo [flags] [FILE]",
		ShortHelp:  "replay keys, then keep the chain and gnoweb up until interrupted",
		LongHelp:   keysHelp + "\nWithout it, the keys are the import paths in gno's examples.",
	}, &flags, func(ctx context.Context, args []string) error {
		return flags.demo(ctx, io, args)
	})
}

func (f *demoFlags) demo(ctx context.Context, io commands.IO, args []string) (err error) {
	var stream *keyfile.Stream
	switch len(args) {
	case 0:
		io.ErrPrintln("No file given, so the keys are the import paths in gno's own examples")
		stream, err = keyfile.Examples()
	case 1:
		stream, err = f.readKeys(args[0], io)
	default:
		err = errors.New("demo takes at most one file of keys")
	}
	if err != nil {
		return err
	}
	defer stream.Close()

	web, err := listen(f.webPort, "-web-port")
	if err != nil {
		return err
	}
	defer web.Close()
	rpc, err := listen(f.rpcPort, "-rpc-port")
	if err != nil {
		return err
	}
	rpc.Close() // the node listens for itself

	ctx, cancel := interruptible(ctx)
	defer cancel()
	return f.replay(ctx, io, stream, chain.Options{Port: f.rpcPort, Clock: true}, func(node *chain.Node) error {
		for _, address := range f.fund {
			if err := node.Fund(ctx, address, 10_000_000_000); err != nil {
				return err
			}
		}
		if err := installGnos(ctx, node); err != nil {
			return err
		}
		return serve(ctx, io, node, web)
	})
}

// installGnos deploys the packages of gno's that mainnet has and that realms
// often import, so that a user's realm finds them here too.
func installGnos(ctx context.Context, node *chain.Node) error {
	for _, name := range []string{"avl", "bptree", "markdown/sanitize", "mdalert", "mux", "ownable", "svg", "ufmt"} {
		p, err := gnopkg.Example("gno.land/p/nt/" + name + "/v0")
		if err != nil {
			return err
		}
		if _, err := node.Install(ctx, nil, p); err != nil {
			return err
		}
	}
	return nil
}

func listen(port int, flagName string) (net.Listener, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, fmt.Errorf("cannot use port %d; choose another with %s: %w", port, flagName, err)
	}
	return listener, nil
}

// serve runs gnoweb until ctx ends, with the test account in a keybase of its own.
func serve(ctx context.Context, io commands.IO, node *chain.Node, listener net.Listener) error {
	home, err := os.MkdirTemp("", "gnosketch-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	keybase, err := keys.NewKeyBaseFromDir(home)
	if err != nil {
		return err
	}
	if err := keybase.ImportPrivKey(chain.TestAccount, chain.TestKey(), ""); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	page := strings.TrimPrefix(replay.Realm, "gno.land")
	handler, err := node.Web(page)
	if err != nil {
		return err
	}

	var portFlag string
	if _, port, _ := net.SplitHostPort(node.Remote); port != strconv.Itoa(demoRPCPort) {
		portFlag = "-rpc-port " + port + " "
	}
	io.Printf(`
Open http://%[1]s%[2]s

The chain %[3]q is at %[4]s. To add a key:

  %[6]s add %[9]shello

Or with gnokey, as the funded account %[5]s, and to read it back:

  echo | %[6]s gnokey maketx call -home %[7]s -insecure-password-stdin -remote %[4]s -chainid %[3]s -gas-wanted 20000000 -gas-fee 100000ugnot -pkgpath %[8]s -func Add -args hello %[5]s

  %[6]s gnokey query vm/qeval -home %[7]s -remote %[4]s -data '%[8]s.Estimate("hello")'

Press Ctrl-C to stop. Nothing is kept.
`, listener.Addr(), page, chain.LocalID, node.Remote, chain.TestAccount, shellquote.Join(self), shellquote.Join(home), replay.Realm, portFlag)

	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
