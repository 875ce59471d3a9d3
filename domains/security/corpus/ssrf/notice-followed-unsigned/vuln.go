package main

import (
	"crypto/x509"
	"encoding/json"
	"net/http"
)

var sender *x509.Certificate

type notice struct {
	Address   string
	Signature []byte
}

func genuine(sent notice) error {
	return sender.CheckSignature(x509.SHA256WithRSA, []byte("address="+sent.Address), sent.Signature)
}

func confirm(w http.ResponseWriter, r *http.Request) {
	var sent notice
	json.NewDecoder(r.Body).Decode(&sent)
	http.Get(sent.Address)
}
