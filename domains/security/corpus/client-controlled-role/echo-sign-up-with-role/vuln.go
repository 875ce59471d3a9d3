package main

import (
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

func signUp(c echo.Context) error {
	hash, _ := bcrypt.GenerateFromPassword([]byte(c.FormValue("password")), bcrypt.DefaultCost)
	account := User{Email: c.FormValue("email"), Password: string(hash), Role: c.FormValue("role")}
	db.Create(&account)
	return c.NoContent(http.StatusCreated)
}

func main() {
	e := echo.New()
	e.POST("/signup", signUp)
}
