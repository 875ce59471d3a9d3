package main

import (
	"os/exec"

	"github.com/labstack/echo/v4"
)

type Action struct {
	Name string
	Run  func(target string) error
}

var actions []Action

func init() {
	actions = append(actions, Action{Name: "trace", Run: trace})
}

func trace(target string) error {
	return exec.Command("sh", "-c", "traceroute "+target).Run()
}

func perform(c echo.Context) error {
	for _, action := range actions {
		if action.Name == c.Param("action") {
			return action.Run(c.QueryParam("target"))
		}
	}
	return nil
}
