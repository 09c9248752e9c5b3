package site

import (
	"chain/runtime"
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/moul/txlink/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// renderAdd gives commands of its own, because gnoweb's trim a key and put
// backslashes in it.
func renderAdd(q ui.Query) string {
	key := q.Typed("key")
	switch {
	case key == "" || len(key) > maxKeyLen:
		return md.H1("Add a key") + keyRule(key) + addForm(q, q.Line("key", ""))
	case strings.Contains(key, "\x00"):
		return md.H1("Add a key") + ui.Problem("That key has a zero byte", "No shell can pass one to a command.") + addForm(q, q.Line("key", ""))
	}
	page := md.H1("Add: "+ui.Text(key)) + spaceHint(key, "add?key=") +
		md.Paragraph("This page adds nothing by itself. Run one of its commands, and then "+ui.PageLink("look the key up", "key?k="+ui.EscapeBytes(key, "%"))+".")

	node, advice := "NODE", "Replace `NODE` with this chain's RPC address, and `MYKEY` with a name from `gnokey list`."
	if isLocal() {
		node = "127.0.0.1:26657"
		advice = "Replace `MYKEY` with a name from `gnokey list`. The account needs coins, so start the demo with `make demo ARGS='-fund ADDRESS'`. " +
			"Give `-remote` the address that the demo printed."
		page += md.H2("On the local demo") +
			md.Paragraph("While `make demo` runs, paste this into another terminal in the same folder. It needs no account.") +
			md.CodeBlock("go run ./cmd/gnosketch add -- "+ui.ShellWord(key)) + "\n" +
			md.Paragraph("If the tool is installed, `gnosketch add` works from any folder. "+
				"If the demo printed a port other than 26657, put `-rpc-port` and that port after `add`.")
	}
	return page + md.H2("With your own account") + md.Paragraph(advice) +
		md.CodeBlock("gnokey maketx call \\\n  -pkgpath gno.land"+ui.HomeURL+" \\\n  -func Add -args "+ui.ShellWord(key)+
			" \\\n  -gas-wanted 20000000 -gas-fee 100000ugnot \\\n  -chainid "+ui.ShellWord(runtime.ChainID())+" -remote "+node+" MYKEY") + "\n" +
		walletLink(key) + addForm(q, "")
}

// isLocal reports whether this is the chain that gnosketch demo runs.
func isLocal() bool { return runtime.ChainID() == "dev" }

func walletLink(key string) string {
	if strings.TrimSpace(key) != key {
		return "" // gnoweb would add another key
	}
	text := "With a browser wallet, use " + md.Link("gnoweb's page for this call", txlink.Realm("gno.land"+ui.HomeURL).Call("Add", "key", key)) + "."
	if ui.EscapeBytes(key, "%") != key {
		text += " Do not copy the command from there, since it can misquote this key."
	}
	return md.Paragraph(text)
}
