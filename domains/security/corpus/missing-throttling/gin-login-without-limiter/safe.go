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
	db.Where("email = ?", c.PostForm("email")).First(&user)
	if bcrypt.CompareHashAndPassword([]byte(user.Password), []byte(c.PostForm("password"))) != nil {
		c.AbortWithStatus(http.StatusUnauthorized)
	}
}

func routes(r *gin.Engine, rateLimit gin.HandlerFunc) {
	r.POST("/login", rateLimit, login)
}
