package main

import (
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
)

var db *sql.DB

func forgot(w http.ResponseWriter, r *http.Request) {
	var id int
	if err := db.QueryRow("SELECT id FROM users WHERE email = $1", r.FormValue("email")).Scan(&id); err != nil {
		http.Error(w, "this address is not registered", http.StatusBadRequest)
		return
	}
	mailLink(id)
	w.WriteHeader(http.StatusAccepted)
}

func main() {
	r := chi.NewRouter()
	r.Post("/forgot-password", forgot)
}
