package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"
	"gorm.io/gorm"
)

var db *gorm.DB

type Note struct {
	ID     uint
	UserID uint
}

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

func show(c *gin.Context) {
	var note Note
	if err := db.Where("id = ? AND user_id = ?", c.Param("id"), c.MustGet("userID")).First(&note).Error; err != nil {
		c.AbortWithStatus(http.StatusNotFound)
		return
	}
	c.JSON(http.StatusOK, note)
}

func main() {
	gin.Default().GET("/notes/:id", signedIn, show)
}
