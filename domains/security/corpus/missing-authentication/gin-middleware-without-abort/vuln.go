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

func doorman(c *gin.Context) {
	if _, err := jwt.Parse(c.GetHeader("Authorization"), keyOf); err != nil {
		c.JSON(http.StatusUnauthorized, gin.H{})
		return
	}
	c.Next()
}

func main() {
	r := gin.Default()
	r.PUT("/tags/:id", signedIn, func(c *gin.Context) {
		db.Exec("UPDATE tags SET name = ? WHERE id = ?", c.Query("name"), c.Param("id"))
	})
	r.DELETE("/tags/:id", doorman, func(c *gin.Context) {
		db.Exec("DELETE FROM tags WHERE id = ?", c.Param("id"))
	})
}
