package main

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

func place(key string) string {
	if strings.HasPrefix(key, os.Getenv("CACHE")) {
		return key
	}
	return filepath.Join(os.Getenv("CACHE"), url.PathEscape(key))
}

func evict(w http.ResponseWriter, r *http.Request) {
	os.Remove(place("page-" + r.FormValue("id")))
}
