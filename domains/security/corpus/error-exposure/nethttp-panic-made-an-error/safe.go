package main

import (
	"fmt"
	"log"
	"net/http"
)

func guarded(w http.ResponseWriter, r *http.Request) {
	defer func() {
		if cause := recover(); cause != nil {
			err := fmt.Errorf("crashed: %v", cause)
			log.Print(err)
			http.Error(w, "try later", http.StatusInternalServerError)
		}
	}()
	render(w)
}
