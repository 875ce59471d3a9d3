package main

import (
	"net/http"

	"github.com/gorilla/mux"
	"github.com/jmoiron/sqlx"
	"golang.org/x/crypto/bcrypt"
)

var db *sqlx.DB

type User struct {
	ID       uint
	Email    string
	Password string
	Role     string
}

func find(name string) *User {
	var account User
	if err := db.Get(&account, "SELECT * FROM users WHERE name = ?", name); err != nil {
		return nil
	}
	return &account
}

func login(w http.ResponseWriter, r *http.Request) {
	account := find(r.FormValue("username"))
	if account == nil {
		http.Error(w, "who is that?", http.StatusForbidden)
		return
	}
	if bcrypt.CompareHashAndPassword([]byte(account.Password), []byte(r.FormValue("password"))) != nil {
		http.Error(w, "try again", http.StatusForbidden)
		return
	}
}

func main() {
	r := mux.NewRouter()
	r.HandleFunc("/login", login).Methods("POST")
}
