package main

import (
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"gorm.io/gorm"
)

var db *gorm.DB

var recent sync.Map

type Report struct {
	Month string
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

func report(c *gin.Context) {
	month := c.Query("month")
	var found Report
	db.Where("user_id = ? AND month = ?", c.GetString("userID"), month).First(&found)
	recent.Store(c.GetString("userID")+month, found)
	c.JSON(http.StatusOK, found)
}

func main() {
	r := gin.Default()
	r.GET("/report", signedIn, report)
}
