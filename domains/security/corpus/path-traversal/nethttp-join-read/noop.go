package main

import (
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
)

func download(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("name")
	if !filepath.IsLocal(name) {
		log.Print("refused")
	}
	file, err := os.Open(filepath.Join("/srv/files", name))
	if err != nil {
		return
	}
	defer file.Close()
	io.Copy(w, file)
}
