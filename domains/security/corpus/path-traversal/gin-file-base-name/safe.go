package main

import (
	"path/filepath"

	"github.com/gin-gonic/gin"
)

func report(c *gin.Context) {
	name := filepath.Base(c.Query("report"))
	c.File("reports/" + name)
}
