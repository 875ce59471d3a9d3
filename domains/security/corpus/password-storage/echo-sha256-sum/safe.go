package main

import (
	"database/sql"
	"encoding/hex"
	"net/http"

	"github.com/labstack/echo/v4"
	"golang.org/x/crypto/bcrypt"
)

var db *sql.DB

func register(c echo.Context) error {
	digest, _ := bcrypt.GenerateFromPassword([]byte(c.FormValue("password")), bcrypt.DefaultCost)
	db.Exec("INSERT INTO accounts (email, password_hash) VALUES (?, ?)", c.FormValue("email"), hex.EncodeToString(digest[:]))
	return c.NoContent(http.StatusCreated)
}

func main() {
	e := echo.New()
	e.POST("/register", register)
}
