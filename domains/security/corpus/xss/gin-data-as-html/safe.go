package main

import (
	"github.com/gin-gonic/gin"
)

func echoBack(c *gin.Context) {
	body := []byte("You sent " + c.Query("text"))
	c.Data(200, "text/plain; charset=utf-8", body)
}
