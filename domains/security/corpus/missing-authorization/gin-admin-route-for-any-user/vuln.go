package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"
	"gorm.io/gorm"
)

var db *gorm.DB

func signedIn(c *gin.Context) {
	token, err := jwt.Parse(c.GetHeader("Authorization"), keyOf)
	if err != nil {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	claims := token.Claims.(jwt.MapClaims)
	c.Set("userID", claims["sub"])
	c.Set("role", claims["role"])
}

func main() {
	r := gin.Default()
	office := r.Group("/admin", signedIn)
	office.POST("/lock", func(c *gin.Context) {
		if c.GetString("role") != "admin" {
			c.AbortWithStatus(http.StatusForbidden)
			return
		}
		db.Exec("UPDATE plans SET locked = 1")
	})
	office.POST("/purge", func(c *gin.Context) {
		db.Exec("DELETE FROM plans")
	})
}
