package main

import (
	"fmt"
	"html"
	"net/http"
)

func greet(w http.ResponseWriter, r *http.Request) {
	name := html.EscapeString(r.FormValue("name"))
	fmt.Fprintf(w, "<h1>Hello, %s</h1>", name)
}
