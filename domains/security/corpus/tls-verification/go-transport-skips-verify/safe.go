package main

import (
	"crypto/tls"
	"net/http"
)

func client() *http.Client {
	settings := &tls.Config{MinVersion: tls.VersionTLS12}
	return &http.Client{Transport: &http.Transport{TLSClientConfig: settings}}
}
