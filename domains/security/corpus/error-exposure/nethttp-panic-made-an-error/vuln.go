package main

import (
	"fmt"
	"net/http"
)

func guarded(w http.ResponseWriter, r *http.Request) {
	defer func() {
		if cause := recover(); cause != nil {
			err := fmt.Errorf("crashed: %v", cause)
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}()
	render(w)
}
