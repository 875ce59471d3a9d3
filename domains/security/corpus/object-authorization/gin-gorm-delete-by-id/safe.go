package main

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"gorm.io/gorm"
)

var db *gorm.DB

type Invoice struct {
	ID     uint
	UserID uint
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

func remove(c *gin.Context) {
	db.Where("id = ? AND user_id = ?", c.Param("id"), c.GetString("userID")).Delete(&Invoice{})
	c.Status(http.StatusNoContent)
}

func main() {
	r := gin.Default()
	r.DELETE("/invoices/:id", signedIn, remove)
}
