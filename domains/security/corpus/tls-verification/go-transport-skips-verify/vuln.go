package main

import (
	"crypto/tls"
	"net/http"
)

func client() *http.Client {
	settings := &tls.Config{InsecureSkipVerify: true}
	return &http.Client{Transport: &http.Transport{TLSClientConfig: settings}}
}
