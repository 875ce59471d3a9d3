package main

import (
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/golang-jwt/jwt/v5"
)

var db *sql.DB

func signedIn(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := jwt.Parse(r.Header.Get("Authorization"), keyOf); err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func rename(w http.ResponseWriter, r *http.Request) {
	db.Exec("UPDATE shelves SET name = ?", r.FormValue("name"))
}

func clear(w http.ResponseWriter, r *http.Request) {
	db.Exec("DELETE FROM shelves")
}

func main() {
	r := chi.NewRouter()
	r.Route("/shelves", func(r chi.Router) {
		r.Use(signedIn)
		r.Post("/rename", rename)
	})
	r.Post("/shelves/clear", clear)
}
