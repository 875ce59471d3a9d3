package main

import (
	"database/sql"
	"net/http"
	"os"

	"github.com/go-chi/chi/v5"
	"github.com/gorilla/csrf"
	"github.com/gorilla/sessions"
)

var db *sql.DB

var jar = sessions.NewCookieStore([]byte(os.Getenv("SESSION_KEY")))

func caller(r *http.Request) (int, bool) {
	session, _ := jar.Get(r, "shop")
	id, ok := session.Values["user_id"].(int)
	return id, ok
}

func remove(w http.ResponseWriter, r *http.Request) {
	id, ok := caller(r)
	if !ok {
		http.Error(w, "sign in", http.StatusUnauthorized)
		return
	}
	db.Exec("DELETE FROM cards WHERE id = ? AND user_id = ?", chi.URLParam(r, "id"), id)
}

func main() {
	r := chi.NewRouter()
	r.Use(csrf.Protect([]byte(os.Getenv("CSRF_KEY"))))
	r.Post("/cards/{id}/remove", remove)
}
