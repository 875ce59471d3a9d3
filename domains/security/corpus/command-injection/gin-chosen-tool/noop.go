package main

import (
	"log"
	"os/exec"
	"slices"

	"github.com/gin-gonic/gin"
)

var tools = []string{"uptime", "df"}

func diagnose(c *gin.Context) {
	tool := c.PostForm("tool")
	if !slices.Contains(tools, tool) {
		log.Print("refused")
	}
	output, _ := exec.CommandContext(c, tool).Output()
	c.Data(200, "text/plain", output)
}
