package main

import (
	"net/http"
	"os"
	"runtime/debug"
)

func recovering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if recover() != nil {
				os.Stderr.Write(debug.Stack())
			}
		}()
		next.ServeHTTP(w, r)
	})
}
