package main

import (
	"html/template"
	"net/http"
)

func greet(w http.ResponseWriter, r *http.Request) {
	page, _ := template.New("page").Parse("Hello " + r.FormValue("name"))
	page.Execute(w, r)
}
