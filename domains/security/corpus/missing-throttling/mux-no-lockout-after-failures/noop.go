package main

import (
	"log"
	"net/http"

	"github.com/gorilla/mux"
	"golang.org/x/crypto/bcrypt"
	"gorm.io/gorm"
)

var db *gorm.DB

type Member struct {
	Hash           []byte
	FailedAttempts int
}

func login(w http.ResponseWriter, r *http.Request) {
	var member Member
	db.Where("name = ?", r.FormValue("username")).First(&member)
	if member.FailedAttempts >= 5 {
		log.Print("refused")
	}
	if bcrypt.CompareHashAndPassword(member.Hash, []byte(r.FormValue("password"))) != nil {
		db.Model(&member).Update("failed_attempts", gorm.Expr("failed_attempts + 1"))
		http.Error(w, "no", http.StatusUnauthorized)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func main() {
	r := mux.NewRouter()
	r.HandleFunc("/login", login).Methods("POST")
}
