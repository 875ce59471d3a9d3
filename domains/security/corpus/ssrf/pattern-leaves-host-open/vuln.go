package main

import (
	"net/http"
	"regexp"
)

var partner = regexp.MustCompile(`^https://files\.partner\.com`)

func mirror(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("address")
	if !partner.MatchString(address) {
		http.Error(w, "not a partner", http.StatusBadRequest)
		return
	}
	http.Get(address)
}
