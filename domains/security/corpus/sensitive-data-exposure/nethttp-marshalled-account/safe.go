package main

import (
	"encoding/json"
	"net/http"

	"gorm.io/gorm"
)

var db *gorm.DB

type Mailer struct {
	Host  string
	Token string `json:"-"`
}

type User struct {
	ID       uint
	Email    string
	Password string
	Role     string
}

func show(w http.ResponseWriter, r *http.Request) {
	var account User
	db.First(&account, "email = ?", r.PathValue("email"))
	account.Password = ""
	page, _ := json.Marshal(account)
	w.Write(page)
}

func main() {
	http.HandleFunc("GET /people/{email}", show)
}
