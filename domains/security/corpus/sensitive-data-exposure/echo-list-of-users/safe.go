package main

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"gorm.io/gorm"
)

var db *gorm.DB

type User struct {
	ID       uint
	Email    string
	Password string
	Role     string
}

func members(c echo.Context) error {
	var all []User
	db.Select("id", "email").Find(&all)
	return c.JSON(http.StatusOK, all)
}

func main() {
	e := echo.New()
	e.GET("/members", members)
}
