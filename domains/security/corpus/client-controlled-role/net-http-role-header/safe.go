package main

import (
	"database/sql"
	"net/http"

	"github.com/golang-jwt/jwt/v5"
)

var db *sql.DB

func payroll(w http.ResponseWriter, r *http.Request) {
	token, err := jwt.Parse(r.Header.Get("Authorization"), keyOf)
	if err != nil || token.Claims.(jwt.MapClaims)["role"] != "admin" {
		http.Error(w, "no", http.StatusForbidden)
		return
	}
	w.Write([]byte("payroll"))
}

func main() {
	http.HandleFunc("/payroll", payroll)
}
