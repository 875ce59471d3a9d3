package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/golang-jwt/jwt/v5"
	"github.com/redis/go-redis/v9"
)

var db *sql.DB

var shared *redis.Client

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

func total(w http.ResponseWriter, r *http.Request) {
	var sum int
	db.QueryRow("SELECT sum(price) FROM orders WHERE user_id = $1", caller(r).ID).Scan(&sum)
	shared.Set(r.Context(), "total", sum, time.Minute)
	json.NewEncoder(w).Encode(sum)
}

func main() {
	r := chi.NewRouter()
	r.Use(signedIn)
	r.Get("/total", total)
}
