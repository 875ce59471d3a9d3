package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/time/rate"
	"gorm.io/gorm"
)

var db *gorm.DB

var bucket = rate.NewLimiter(1, 5)

type User struct {
	ID       uint
	Email    string
	Password string
	Role     string
}

func login(c *gin.Context) {
	var sent, account User
	c.BindJSON(&sent)
	db.Where("email = ?", sent.Email).First(&account)
	if err := bcrypt.CompareHashAndPassword([]byte(account.Password), []byte(sent.Password)); err != nil {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	c.Status(http.StatusNoContent)
}

func main() {
	r := gin.Default()
	r.POST("/login", login)
}
