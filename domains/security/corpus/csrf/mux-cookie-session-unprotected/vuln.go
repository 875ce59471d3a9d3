package main

import (
	"database/sql"
	"net/http"
	"os"

	"github.com/gorilla/mux"
	"github.com/gorilla/sessions"
)

var db *sql.DB

var jar = sessions.NewCookieStore([]byte(os.Getenv("SESSION_KEY")))

func caller(r *http.Request) (int, bool) {
	session, _ := jar.Get(r, "shop")
	id, ok := session.Values["user_id"].(int)
	return id, ok
}

func change(w http.ResponseWriter, r *http.Request) {
	id, ok := caller(r)
	if !ok {
		http.Error(w, "sign in", http.StatusUnauthorized)
		return
	}
	db.Exec("UPDATE users SET email = ? WHERE id = ?", r.FormValue("email"), id)
}

func main() {
	r := mux.NewRouter()
	r.HandleFunc("/email", change).Methods("POST")
}
