package main

import (
	"net/http"
)

func remember(w http.ResponseWriter, id string) {
	cookie := &http.Cookie{Name: "session", Value: id, Secure: true}
	http.SetCookie(w, cookie)
}
