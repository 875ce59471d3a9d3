package main

import (
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"
)

func recovering(c *gin.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			c.AbortWithStatusJSON(http.StatusInternalServerError, gin.H{"error": fmt.Sprint(cause)})
		}
	}()
	c.Next()
}
