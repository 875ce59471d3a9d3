package main

import (
	"net/http"
	"os"
)

func admitted(r *http.Request) bool {
	_, password, ok := r.BasicAuth()
	return ok && password == os.Getenv("ADMIN_PASSWORD")
}
