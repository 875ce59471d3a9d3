package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"gorm.io/gorm"
)

var db *gorm.DB

type User struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

func signedIn(c *gin.Context) {
	claims := &Claims{}
	if _, err := jwt.ParseWithClaims(c.GetHeader("Authorization"), claims, keyOf); err != nil {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	c.Set("userID", claims.Subject)
	c.Set("role", claims.Role)
}

func me(c *gin.Context) {
	var account User
	db.First(&account, "id = ?", c.GetString("userID"))
	c.JSON(http.StatusOK, account)
}

func main() {
	r := gin.Default()
	r.GET("/me", signedIn, me)
}
