package main

import (
	"log"
	"net/http"
)

func search(w http.ResponseWriter, r *http.Request) {
	log.Printf("search for %q", r.FormValue("q"))
}
