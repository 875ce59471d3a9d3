package main

import (
	"fmt"
	"net/http"
)

func repeat(w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusOK)
	w.Header().Set("Content-Type", "text/plain")
	fmt.Fprint(w, r.FormValue("text"))
}
