package main

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"gorm.io/gorm"
)

var db *gorm.DB

type Account struct {
	Email      string
	ResetToken string
}

func unlock(c echo.Context) error {
	var account Account
	db.Where("email = ?", c.FormValue("email")).First(&account)
	if account.ResetToken == "" || account.ResetToken != c.FormValue("token") {
		return echo.ErrForbidden
	}
	db.Model(&account).Update("locked", false)
	return c.NoContent(http.StatusNoContent)
}

func main() {
	e := echo.New()
	e.POST("/unlock", unlock)
}
