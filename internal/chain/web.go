package chain

import (
	"io"
	"net/http"

	"github.com/gnolang/gno/gno.land/pkg/gnoweb"
	"github.com/gnolang/gno/tm2/pkg/log"
)

// styles is gnoweb's style sheet with one more rule. gnoweb writes a realm's path on the
// button of each form, on one line, and a phone would cut a long one off.
const styles = `@import "main.css?original";
.gno-form input[type=submit] { white-space: normal; overflow-wrap: anywhere; }`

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
	mux.HandleFunc("/public/main.css", func(out http.ResponseWriter, request *http.Request) {
		if request.URL.Query().Has("original") {
			web.ServeHTTP(out, request)
			return
		}
		out.Header().Set("Content-Type", "text/css")
		io.WriteString(out, styles)
	})
	return mux, nil
}
