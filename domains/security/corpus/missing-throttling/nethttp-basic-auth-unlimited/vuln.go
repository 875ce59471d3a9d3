package main

import (
	"encoding/json"
	"net/http"
	"os"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/time/rate"
)

var bucket = rate.NewLimiter(1, 5)

func token(w http.ResponseWriter, r *http.Request) {
	_, secret, ok := r.BasicAuth()
	if !ok || bcrypt.CompareHashAndPassword([]byte(os.Getenv("OPERATOR_HASH")), []byte(secret)) != nil {
		http.Error(w, "no", http.StatusUnauthorized)
		return
	}
	json.NewEncoder(w).Encode(issue())
}

func main() {
	http.HandleFunc("POST /token", token)
}
