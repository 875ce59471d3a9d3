package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
)

func download(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("name")
	if !filepath.IsLocal(name) {
		http.NotFound(w, r)
		return
	}
	file, err := os.Open(filepath.Join("/srv/files", name))
	if err != nil {
		return
	}
	defer file.Close()
	io.Copy(w, file)
}
