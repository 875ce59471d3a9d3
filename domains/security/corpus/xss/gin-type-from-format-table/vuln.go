package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

func preview(c *gin.Context) {
	c.Header("Content-Type", formatOf(c).Type)
	c.String(http.StatusOK, c.Query("draft"))
}
