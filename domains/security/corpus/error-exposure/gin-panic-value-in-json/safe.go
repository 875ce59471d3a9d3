package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

func recovering(c *gin.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			c.AbortWithStatusJSON(http.StatusInternalServerError, gin.H{"error": "try later"})
		}
	}()
	c.Next()
}
