package main

import (
	"github.com/gin-gonic/gin"
	"gorm.io/gorm"
)

var columns = map[string]bool{"name": true, "price": true}

type Shop struct {
	db *gorm.DB
}

func (s *Shop) List(c *gin.Context) {
	column := c.Query("sort")
	var names []string
	s.db.Table("products").Order(column).Pluck("name", &names)
	c.JSON(200, names)
}
