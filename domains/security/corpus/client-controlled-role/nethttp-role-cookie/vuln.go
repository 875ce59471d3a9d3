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

func purge(w http.ResponseWriter, r *http.Request) {
	cookie, err := r.Cookie("role")
	if err != nil || cookie.Value != "admin" {
		http.Error(w, "no", http.StatusForbidden)
		return
	}
	db.Exec("DELETE FROM posts")
}

func main() {
	http.Handle("POST /purge", signedIn(http.HandlerFunc(purge)))
}
