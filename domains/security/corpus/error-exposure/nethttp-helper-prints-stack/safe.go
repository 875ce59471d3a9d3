package main

import (
	"fmt"
	"net/http"
)

func fail(w http.ResponseWriter) {
	w.WriteHeader(http.StatusInternalServerError)
	fmt.Fprint(w, "failed")
}
