package main

import (
	"fmt"
	"net/http"
)

type Status struct {
	client *http.Client
}

func (s Status) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	region := r.PathValue("region")
	reply, err := s.client.Get(fmt.Sprintf("https://%s.example.com/health", region))
	if err == nil {
		w.WriteHeader(reply.StatusCode)
	}
}
