package main

import (
	"fmt"
	"net/http"
	"runtime/debug"
)

func fail(w http.ResponseWriter) {
	w.WriteHeader(http.StatusInternalServerError)
	fmt.Fprintf(w, "failed at %s", debug.Stack())
}
