package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"
	"gorm.io/gorm"
)

var db *gorm.DB

type User struct {
	ID       uint
	Email    string
	Password string
}

func login(c *gin.Context) {
	var user User
	if err := db.Where("email = ?", c.PostForm("email")).First(&user).Error; err != nil {
		c.String(http.StatusUnauthorized, "no such user")
		return
	}
	if err := bcrypt.CompareHashAndPassword([]byte(user.Password), []byte(c.PostForm("password"))); err != nil {
		c.String(http.StatusUnauthorized, "try again")
	}
}

func main() {
	gin.Default().POST("/login", login)
}
