package main

import (
	"database/sql"
	"net/http"

	"golang.org/x/crypto/bcrypt"
)

var db *sql.DB

func register(w http.ResponseWriter, r *http.Request) {
	secret, _ := bcrypt.GenerateFromPassword([]byte(r.FormValue("password")), bcrypt.DefaultCost)
	db.Exec("INSERT INTO users (email, password) VALUES ($1, $2)", r.FormValue("email"), secret)
}

func main() {
	http.HandleFunc("POST /register", register)
}
