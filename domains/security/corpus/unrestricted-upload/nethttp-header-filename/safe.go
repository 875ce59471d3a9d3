package main

import (
	"io"
	"net/http"
	"os"

	"github.com/google/uuid"
)

func upload(w http.ResponseWriter, r *http.Request) {
	part, header, err := r.FormFile("avatar")
	if err != nil {
		http.Error(w, "no file", http.StatusBadRequest)
		return
	}
	out, _ := os.Create("static/" + uuid.NewString() + ".png")
	io.Copy(out, part)
}

func main() {
	http.HandleFunc("POST /avatar", upload)
}
