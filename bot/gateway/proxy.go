package gateway

import (
	"errors"
	"net/http"
	"net/url"
)

// errProxyScheme names no more of the proxy's URL, which may hold a password.
var errProxyScheme = errors.New("the gateway cannot use this kind of proxy, though Discord's API can: " +
	"HTTPS_PROXY must start with http://, socks5:// or socks5h://")

// proxyFor chooses the same proxy as the REST calls do, in the form that the websocket package needs.
// That package knows only two schemes, where net/http knows four.
func proxyFor(request *http.Request) (*url.URL, error) {
	proxy, err := http.ProxyFromEnvironment(request)
	if proxy == nil || err != nil {
		return nil, err
	}
	switch proxy.Scheme {
	case "http", "socks5":
		return proxy, nil
	case "socks5h": // the proxy looks up the host's name, which in Go it does under socks5 too
		renamed := *proxy
		renamed.Scheme = "socks5"
		return &renamed, nil
	}
	return nil, errProxyScheme
}
