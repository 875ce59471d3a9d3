package main

import (
	"database/sql"
	"net/http"

	"golang.org/x/crypto/bcrypt"
)

var db *sql.DB

func login(w http.ResponseWriter, r *http.Request) {
	var hash []byte
	err := db.QueryRow("SELECT hash FROM users WHERE email = ?", r.FormValue("email")).Scan(&hash)
	if err == sql.ErrNoRows {
		http.Error(w, "no such account", http.StatusUnauthorized)
		return
	}
	if bcrypt.CompareHashAndPassword(hash, []byte(r.FormValue("password"))) != nil {
		http.Error(w, "wrong email or password", http.StatusUnauthorized)
		return
	}
}

func main() {
	http.HandleFunc("POST /login", login)
}
