package main

import (
	"github.com/gin-gonic/gin"
)

func echoBack(c *gin.Context) {
	body := []byte("You sent " + c.Query("text"))
	c.Data(200, "text/html; charset=utf-8", body)
}
