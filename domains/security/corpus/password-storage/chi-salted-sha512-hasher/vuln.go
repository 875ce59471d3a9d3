package main

import (
	"crypto/sha512"
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"
)

var db *sql.DB

func protect(salt, secret string) []byte {
	digest := sha512.New()
	digest.Write([]byte(salt))
	digest.Write([]byte(secret))
	return digest.Sum(nil)
}

func join(w http.ResponseWriter, r *http.Request) {
	salt := uuid.NewString()
	db.Exec("INSERT INTO users (name, salt, hash) VALUES (?, ?, ?)", r.FormValue("username"), salt, protect(salt, r.FormValue("password")))
}

func main() {
	r := chi.NewRouter()
	r.Post("/signup", join)
}
