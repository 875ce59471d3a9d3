package main

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"net/http"
	"os"

	"github.com/golang-jwt/jwt/v5"
	"github.com/gorilla/mux"
)

var db *sql.DB

type contextKey string

func signedIn(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, err := jwt.Parse(r.Header.Get("Authorization"), keyOf)
		if err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), contextKey("user"), token.Claims)))
	})
}

func caller(r *http.Request) *Claims {
	return r.Context().Value(contextKey("user")).(*Claims)
}

func sign(text string) string {
	digest := hmac.New(sha256.New, []byte(os.Getenv("LINK_KEY")))
	digest.Write([]byte(text))
	return hex.EncodeToString(digest.Sum(nil))
}

func forget(w http.ResponseWriter, r *http.Request) {
	id := mux.Vars(r)["id"]
	if r.FormValue("signature") != sign(id) {
		http.Error(w, "bad link", http.StatusBadRequest)
		return
	}
	db.Exec("DELETE FROM accounts WHERE id = ?", id)
}

func main() {
	r := mux.NewRouter()
	r.Use(signedIn)
	r.HandleFunc("/accounts/{id}", forget).Methods("DELETE")
}
