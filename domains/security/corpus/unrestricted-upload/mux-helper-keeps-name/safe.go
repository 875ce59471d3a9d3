package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"os"

	"github.com/google/uuid"
	"github.com/gorilla/mux"
)

func keep(name string, content []byte) error {
	return os.WriteFile(fmt.Sprintf("assets/%s", name), content, 0o600)
}

func logo(w http.ResponseWriter, r *http.Request) {
	part, header, _ := r.FormFile("logo")
	content, _ := io.ReadAll(part)
	log.Print(header.Size)
	keep(uuid.NewString()+".png", content)
}

func main() {
	r := mux.NewRouter()
	r.HandleFunc("/logo", logo).Methods("POST")
}
