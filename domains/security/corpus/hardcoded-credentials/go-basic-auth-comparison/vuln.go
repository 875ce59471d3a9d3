package main

import (
	"net/http"
)

func admitted(r *http.Request) bool {
	_, password, ok := r.BasicAuth()
	return ok && password == "opensesame"
}
