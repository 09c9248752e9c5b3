package chain

import (
	"net/http"

	"github.com/gnolang/gno/gno.land/pkg/gnoweb"
	"github.com/gnolang/gno/tm2/pkg/log"
)

// Web returns gnoweb for the node, with the page at home as its front page.
func (n *Node) Web(home string) (http.Handler, error) {
	config := gnoweb.NewDefaultAppConfig()
	config.NodeRemote, config.RemoteHelp, config.ChainID = n.Remote, n.Remote, LocalID
	web, err := gnoweb.NewRouter(log.NewNoopLogger(), config)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/", web)
	mux.Handle("/{$}", http.RedirectHandler(home, http.StatusFound))
	return mux, nil
}
