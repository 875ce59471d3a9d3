package main

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
)

var db *sql.DB

type userKey struct{}

func identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header.Get("X-User-Id")
		if id == "" {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, id)))
	})
}

func main() {
	r := chi.NewRouter()
	r.With(identify).Delete("/cart", func(w http.ResponseWriter, r *http.Request) {
		db.Exec("DELETE FROM carts WHERE user_id = $1", r.Context().Value(userKey{}))
	})
}
