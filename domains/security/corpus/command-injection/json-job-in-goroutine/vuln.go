package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
)

type Job struct {
	Branch string `json:"branch"`
}

var branchName = regexp.MustCompile(`^\w[\w/]*$`)

func deploy(w http.ResponseWriter, r *http.Request) {
	var job Job
	if err := json.NewDecoder(r.Body).Decode(&job); err != nil {
		return
	}
	go func() {
		exec.Command("/bin/bash", "-c", fmt.Sprintf("git checkout %s && make", job.Branch)).Run()
	}()
}
