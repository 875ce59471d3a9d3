package main

import (
	"net/http"
	"net/url"
)

func preview(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("url")
	parsed, err := url.Parse(address)
	if err != nil {
		return
	}
	if parsed.Hostname() != "images.example.com" {
		return
	}
	reply, err := http.Get(parsed.String())
	if err == nil {
		w.WriteHeader(reply.StatusCode)
	}
}
