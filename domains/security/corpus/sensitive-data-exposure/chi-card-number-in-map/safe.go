package main

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/golang-jwt/jwt/v5"
	"github.com/jmoiron/sqlx"
)

var db *sqlx.DB

type Card struct {
	Holder     string
	CardNumber string
}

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

func card(w http.ResponseWriter, r *http.Request) {
	var own Card
	db.Get(&own, "SELECT * FROM cards WHERE user_id = $1", caller(r).ID)
	json.NewEncoder(w).Encode(map[string]string{"holder": own.Holder, "number": own.CardNumber[12:]})
}

func main() {
	r := chi.NewRouter()
	r.With(signedIn).Get("/card", card)
}
