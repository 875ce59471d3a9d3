package main

import (
	"net/http"
	"text/template"
)

var results = template.Must(template.New("results").Parse("<h2>Results for {{.Term}}</h2>"))

func search(w http.ResponseWriter, r *http.Request) {
	results.Execute(w, map[string]string{"Term": r.URL.Query().Get("q")})
}
