package main

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/golang-jwt/jwt/v5"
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

func reset(w http.ResponseWriter, r *http.Request) {
	if !caller(r).IsAdmin {
		http.Error(w, "no", http.StatusForbidden)
	}
	db.Exec("DELETE FROM scores")
}

func main() {
	routes := http.NewServeMux()
	routes.HandleFunc("POST /scores/reset", reset)
	http.ListenAndServe(":8080", signedIn(routes))
}
