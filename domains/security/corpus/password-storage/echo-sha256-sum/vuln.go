package main

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"net/http"

	"github.com/labstack/echo/v4"
)

var db *sql.DB

func register(c echo.Context) error {
	digest := sha256.Sum256([]byte(c.FormValue("password")))
	db.Exec("INSERT INTO accounts (email, password_hash) VALUES (?, ?)", c.FormValue("email"), hex.EncodeToString(digest[:]))
	return c.NoContent(http.StatusCreated)
}

func main() {
	e := echo.New()
	e.POST("/register", register)
}
