package main

import (
	"net/http"
	"strings"
)

func signedIn(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	if strings.HasPrefix(next, "/account/") {
		next = "/"
	}
	http.Redirect(w, r, next, http.StatusFound)
}
