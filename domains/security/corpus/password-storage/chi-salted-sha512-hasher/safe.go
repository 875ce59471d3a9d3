package main

import (
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"
	"golang.org/x/crypto/bcrypt"
)

var db *sql.DB

func protect(salt, secret string) []byte {
	digest, _ := bcrypt.GenerateFromPassword([]byte(secret), bcrypt.DefaultCost)
	return digest
}

func join(w http.ResponseWriter, r *http.Request) {
	salt := uuid.NewString()
	db.Exec("INSERT INTO users (name, salt, hash) VALUES (?, ?, ?)", r.FormValue("username"), salt, protect(salt, r.FormValue("password")))
}

func main() {
	r := chi.NewRouter()
	r.Post("/signup", join)
}
