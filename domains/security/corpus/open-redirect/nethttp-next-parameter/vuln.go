package main

import (
	"net/http"
)

func signedIn(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	http.Redirect(w, r, next, http.StatusFound)
}
