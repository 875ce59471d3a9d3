package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

func preview(c *gin.Context) {
	c.Header("Content-Type", "text/plain")
	c.String(http.StatusOK, c.Query("draft"))
}
