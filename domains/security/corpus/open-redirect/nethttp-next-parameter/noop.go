package main

import (
	"log"
	"net/http"
	"strings"
)

func signedIn(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	if !strings.HasPrefix(next, "/account/") {
		log.Print("refused")
	}
	http.Redirect(w, r, next, http.StatusFound)
}
