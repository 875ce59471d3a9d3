package main

import (
	"html/template"
	"net/http"
)

func greet(w http.ResponseWriter, r *http.Request) {
	page, _ := template.New("page").Parse("Hello {{.}}")
	page.Execute(w, r.FormValue("name"))
}
