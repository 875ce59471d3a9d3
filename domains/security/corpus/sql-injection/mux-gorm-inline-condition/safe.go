package main

import (
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/gorilla/mux"
	"gorm.io/gorm"
)

type Invoice struct {
	ID int
}

var db *gorm.DB

func invoice(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.Atoi(mux.Vars(r)["id"])
	var found Invoice
	db.First(&found, id)
	json.NewEncoder(w).Encode(found)
}
