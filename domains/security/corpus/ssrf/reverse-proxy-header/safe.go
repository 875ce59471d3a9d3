package main

import (
	"net/http"
	"net/http/httputil"
	"net/url"
)

var upstreams = map[string]string{"images": "http://images.internal", "search": "http://search.internal"}

func proxy(w http.ResponseWriter, r *http.Request) {
	target, _ := url.Parse(upstreams[r.Header.Get("X-Upstream")])
	httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
}
