package main

import (
	"crypto/subtle"
	"database/sql"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
)

var db *sql.DB

func service(c *gin.Context) {
	sent := c.GetHeader("X-Service-Token")
	if subtle.ConstantTimeCompare([]byte(sent), []byte(os.Getenv("SERVICE_TOKEN"))) != 1 {
		c.AbortWithStatus(http.StatusUnauthorized)
	}
}

func main() {
	r := gin.Default()
	r.POST("/rebuild", service, func(c *gin.Context) {
		db.Exec("DELETE FROM indexes")
	})
}
