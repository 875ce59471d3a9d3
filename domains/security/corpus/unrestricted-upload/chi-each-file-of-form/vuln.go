package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/go-chi/chi/v5"
)

func attach(w http.ResponseWriter, r *http.Request) {
	r.ParseMultipartForm(1 << 20)
	for _, header := range r.MultipartForm.File["files"] {
		part, _ := header.Open()
		content, _ := io.ReadAll(part)
		os.WriteFile(filepath.Join("www", header.Filename), content, 0o600)
	}
}

func main() {
	r := chi.NewRouter()
	r.Post("/attachments", attach)
}
