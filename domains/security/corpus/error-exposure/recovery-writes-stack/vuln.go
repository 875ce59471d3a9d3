package main

import (
	"net/http"
	"runtime/debug"
)

func recovering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if recover() != nil {
				w.Write(debug.Stack())
			}
		}()
		next.ServeHTTP(w, r)
	})
}
