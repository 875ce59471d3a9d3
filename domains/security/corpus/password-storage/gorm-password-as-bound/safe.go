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

func register(c *gin.Context) {
	var form struct{ Email, Password string }
	if c.ShouldBindJSON(&form) != nil {
		return
	}
	digest, _ := bcrypt.GenerateFromPassword([]byte(form.Password), 12)
	db.Create(&User{Email: form.Email, Password: string(digest)})
}

func main() {
	gin.Default().POST("/register", register)
}
