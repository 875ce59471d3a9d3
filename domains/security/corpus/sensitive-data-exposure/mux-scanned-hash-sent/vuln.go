package main

import (
	"database/sql"
	"encoding/json"
	"net/http"

	"github.com/gorilla/mux"
)

var db *sql.DB

func person(w http.ResponseWriter, r *http.Request) {
	var name, password string
	row := db.QueryRowContext(r.Context(), "SELECT name, password FROM users WHERE id = $1", mux.Vars(r)["id"])
	row.Scan(&name, &password)
	json.NewEncoder(w).Encode([]string{name, password})
}

func main() {
	r := mux.NewRouter()
	r.HandleFunc("/people/{id}", person).Methods("GET")
}
