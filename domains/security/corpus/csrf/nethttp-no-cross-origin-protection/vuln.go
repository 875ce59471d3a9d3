package main

import (
	"database/sql"
	"net/http"
	"os"

	"github.com/gorilla/sessions"
)

var db *sql.DB

var jar = sessions.NewCookieStore([]byte(os.Getenv("SESSION_KEY")))

func caller(r *http.Request) (int, bool) {
	session, _ := jar.Get(r, "shop")
	id, ok := session.Values["user_id"].(int)
	return id, ok
}

func transfer(w http.ResponseWriter, r *http.Request) {
	id, ok := caller(r)
	if !ok {
		http.Redirect(w, r, "/login", http.StatusSeeOther)
		return
	}
	db.Exec("INSERT INTO transfers (user_id, payee) VALUES (?, ?)", id, r.FormValue("payee"))
}

func main() {
	routes := http.NewServeMux()
	routes.HandleFunc("POST /transfer", transfer)
	http.ListenAndServe(":8080", routes)
}
