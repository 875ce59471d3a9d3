package main

import (
	"encoding/json"
	"net/http"
	"os/exec"
)

func ping(w http.ResponseWriter, r *http.Request) {
	host := r.URL.Query().Get("host")
	err := exec.Command("ping", "-c", "1", "--", host).Run()
	json.NewEncoder(w).Encode(err == nil)
}
