package main

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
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

func adminOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if caller(r).Role != "admin" {
			http.Error(w, "no", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func lock(w http.ResponseWriter, r *http.Request) {
	db.Exec("UPDATE plans SET locked = 1")
}

func purge(w http.ResponseWriter, r *http.Request) {
	db.Exec("DELETE FROM plans")
}

func office(r chi.Router) {
	r.With(adminOnly).Post("/lock", lock)
	r.Post("/purge", purge)
}

func main() {
	r := chi.NewRouter()
	r.Route("/admin", func(r chi.Router) {
		r.Use(signedIn)
		office(r)
	})
}
