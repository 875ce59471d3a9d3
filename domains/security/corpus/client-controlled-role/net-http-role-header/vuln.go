package main

import (
	"database/sql"
	"net/http"

	"github.com/golang-jwt/jwt/v5"
)

var db *sql.DB

func payroll(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("X-Role") != "admin" {
		http.Error(w, "no", http.StatusForbidden)
		return
	}
	w.Write([]byte("payroll"))
}

func main() {
	http.HandleFunc("/payroll", payroll)
}
