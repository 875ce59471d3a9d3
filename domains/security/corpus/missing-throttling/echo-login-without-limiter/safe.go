package main

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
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
	db.First(&account, "email = ?", c.FormValue("email"))
	if bcrypt.CompareHashAndPassword([]byte(account.Password), []byte(c.FormValue("password"))) != nil {
		return echo.ErrUnauthorized
	}
	return c.NoContent(http.StatusNoContent)
}

func main() {
	e := echo.New()
	doors := e.Group("/auth")
	doors.Use(middleware.RateLimiter(middleware.NewRateLimiterMemoryStore(1)))
	doors.POST("/login", login)
}
