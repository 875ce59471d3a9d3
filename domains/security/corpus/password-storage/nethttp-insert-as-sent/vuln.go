package main

import (
	"database/sql"
	"net/http"
)

var db *sql.DB

func register(w http.ResponseWriter, r *http.Request) {
	secret := r.FormValue("password")
	db.Exec("INSERT INTO users (email, password) VALUES ($1, $2)", r.FormValue("email"), secret)
}

func main() {
	http.HandleFunc("POST /register", register)
}
