package main

import (
	"net/http"
	"os/exec"
)

func convert(w http.ResponseWriter, r *http.Request) {
	size := r.Header.Get("X-Size")
	arguments := []string{"-c"}
	arguments = append(arguments, "convert in.png -resize "+size+" out.png")
	exec.Command("sh", arguments...).Run()
}
