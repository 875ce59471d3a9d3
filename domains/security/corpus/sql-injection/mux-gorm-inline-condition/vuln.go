package main

import (
	"encoding/json"
	"net/http"

	"github.com/gorilla/mux"
	"gorm.io/gorm"
)

type Invoice struct {
	ID int
}

var db *gorm.DB

func invoice(w http.ResponseWriter, r *http.Request) {
	id := mux.Vars(r)["id"]
	var found Invoice
	db.First(&found, id)
	json.NewEncoder(w).Encode(found)
}
