package main

import (
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
	"golang.org/x/crypto/bcrypt"
)

var db *sql.DB

func login(w http.ResponseWriter, r *http.Request) {
	var hash []byte
	db.QueryRow("SELECT hash FROM users WHERE email = $1", r.FormValue("email")).Scan(&hash)
	if err := bcrypt.CompareHashAndPassword(hash, []byte(r.FormValue("password"))); err != nil {
		http.Error(w, "no", http.StatusUnauthorized)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func main() {
	r := chi.NewRouter()
	r.Post("/login", login)
}
