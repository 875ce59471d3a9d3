package main

import (
	"database/sql"
	"fmt"
	"net/http"
)

var db *sql.DB

func orders(w http.ResponseWriter, r *http.Request) {
	query := fmt.Sprintf("SELECT id FROM orders WHERE customer = '%s'", r.FormValue("customer"))
	rows, err := db.Query(query)
	if err != nil {
		http.Error(w, "failed", http.StatusInternalServerError)
		return
	}
	defer rows.Close()
}
