package main

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"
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

func login(c echo.Context) error {
	var account User
	err := db.First(&account, "email = ?", c.FormValue("email")).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return echo.NewHTTPError(http.StatusUnauthorized, "that did not work")
	}
	if bcrypt.CompareHashAndPassword([]byte(account.Password), []byte(c.FormValue("password"))) != nil {
		return echo.NewHTTPError(http.StatusUnauthorized, "that did not work")
	}
	return c.NoContent(http.StatusNoContent)
}

func main() {
	e := echo.New()
	e.POST("/login", login)
}
