package main

import (
	"database/sql"
	"net/http"
	"os"
)

var db *sql.DB

func purge(w http.ResponseWriter, r *http.Request) {
	wanted := os.Getenv("API_KEY")
	if r.Header.Get("X-Api-Key") != wanted {
		http.Error(w, "no", http.StatusUnauthorized)
		return
	}
	db.Exec("DELETE FROM jobs")
}

func main() {
	http.HandleFunc("POST /purge", purge)
}
