package main

import (
	"fmt"
	"net/http"
)

func repeat(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/plain")
	w.WriteHeader(http.StatusOK)
	fmt.Fprint(w, r.FormValue("text"))
}
