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

type application struct {
	Email    string
	Password string
}

func register(c *gin.Context) {
	var sent application
	if err := c.ShouldBindJSON(&sent); err != nil {
		c.AbortWithStatus(http.StatusBadRequest)
		return
	}
	account := User{Email: sent.Email}
	hash, _ := bcrypt.GenerateFromPassword([]byte(sent.Password), bcrypt.DefaultCost)
	account.Password = string(hash)
	db.Create(&account)
}

func main() {
	r := gin.Default()
	r.POST("/register", register)
}
