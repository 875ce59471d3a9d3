package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"net/http"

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

type profile struct {
	Name    string
	IsAdmin bool
}

func save(w http.ResponseWriter, r *http.Request) {
	var sent profile
	json.NewDecoder(r.Body).Decode(&sent)
	db.Exec("UPDATE users SET name = $1 WHERE id = $2", sent.Name, caller(r).ID)
}

func main() {
	r := mux.NewRouter()
	r.Handle("/me", signedIn(http.HandlerFunc(save))).Methods("PUT")
}
