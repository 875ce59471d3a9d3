package main

import (
	"github.com/gin-gonic/gin"
)

func open(c *gin.Context) {
	c.Redirect(302, "/pages/"+c.Query("page"))
}
