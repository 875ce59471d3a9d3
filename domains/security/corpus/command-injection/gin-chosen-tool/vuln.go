package main

import (
	"os/exec"

	"github.com/gin-gonic/gin"
)

var tools = []string{"uptime", "df"}

func diagnose(c *gin.Context) {
	tool := c.PostForm("tool")
	output, _ := exec.CommandContext(c, tool).Output()
	c.Data(200, "text/plain", output)
}
