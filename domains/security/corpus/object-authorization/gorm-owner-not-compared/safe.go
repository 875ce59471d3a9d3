package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"
	"gorm.io/gorm"
)

var db *gorm.DB

type Order struct {
	ID      uint
	OwnerID uint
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

func cancel(c *gin.Context) {
	var order Order
	db.First(&order, c.Param("id"))
	if order.OwnerID != c.GetUint("userID") {
		c.AbortWithStatus(http.StatusForbidden)
		return
	}
	db.Delete(&order)
}

func main() {
	gin.Default().DELETE("/orders/:id", signedIn, cancel)
}
