package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"golang.org/x/crypto/bcrypt"
	"gorm.io/gorm"
)

var db *gorm.DB

type User struct {
	ID       uint
	Email    string
	Password string
	Role     string
}

func login(c *gin.Context) {
	var account User
	if err := db.Where("email = ?", c.PostForm("email")).First(&account).Error; err != nil {
		c.AbortWithStatus(http.StatusNotFound)
		return
	}
	if err := bcrypt.CompareHashAndPassword([]byte(account.Password), []byte(c.PostForm("password"))); err != nil {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
}

func main() {
	r := gin.Default()
	r.POST("/login", login)
}
