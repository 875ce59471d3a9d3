package main

import (
	"context"
	"encoding/json"
	"net/http"

	"example.com/shop/store"
	"github.com/go-chi/chi/v5"
	"github.com/golang-jwt/jwt/v5"
)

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

type Notes interface {
	ByID(id string) (*store.Note, error)
}

type server struct {
	notes Notes
}

func (s *server) show(w http.ResponseWriter, r *http.Request) {
	note, err := s.notes.ByID(chi.URLParam(r, "id"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	json.NewEncoder(w).Encode(note)
}

func main() {
	s := &server{notes: store.Open()}
	r := chi.NewRouter()
	r.With(signedIn).Get("/notes/{id}", s.show)
}
