package main

import (
	"net/http"
)

var partners = map[string]string{"docs": "https://docs.example.com"}

func leave(w http.ResponseWriter, r *http.Request) {
	target := partners[r.URL.Query().Get("to")]
	w.Header().Set("Location", target)
	w.WriteHeader(http.StatusSeeOther)
}
