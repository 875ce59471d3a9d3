package main

import (
	"github.com/gin-gonic/gin"
)

func report(c *gin.Context) {
	name := c.Query("report")
	c.File("reports/" + name)
}
