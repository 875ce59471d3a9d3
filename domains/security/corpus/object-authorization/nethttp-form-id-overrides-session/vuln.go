package main

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/golang-jwt/jwt/v5"
)

var db *sql.DB

type contextKey string

func signedIn(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, err := jwt.Parse(r.Header.Get("Authorization"), keyOf)
		if err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), contextKey("user"), token.Claims)))
	})
}

func caller(r *http.Request) *Claims {
	return r.Context().Value(contextKey("user")).(*Claims)
}

func move(w http.ResponseWriter, r *http.Request) {
	who := caller(r).ID
	if stated := r.FormValue("user_id"); stated != "" {
		who = stated
	}
	statement, _ := db.Prepare("UPDATE addresses SET city = ? WHERE user_id = ?")
	statement.Exec(r.FormValue("city"), who)
}

func main() {
	http.Handle("POST /address", signedIn(http.HandlerFunc(move)))
}
