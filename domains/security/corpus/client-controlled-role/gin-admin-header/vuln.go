package main

import (
	"database/sql"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
)

var db *sql.DB

func signedIn(c *gin.Context) {
	claims := &Claims{}
	if _, err := jwt.ParseWithClaims(c.GetHeader("Authorization"), claims, keyOf); err != nil {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	c.Set("userID", claims.Subject)
	c.Set("role", claims.Role)
}

func staff(c *gin.Context) {
	if c.GetHeader("X-Is-Admin") != "true" {
		c.AbortWithStatus(http.StatusForbidden)
	}
}

func main() {
	r := gin.Default()
	r.POST("/prices/reset", signedIn, staff, func(c *gin.Context) {
		db.Exec("DELETE FROM prices")
	})
}
