package main

import (
	"database/sql"
	"net/http"

	echojwt "github.com/labstack/echo-jwt/v4"
	"github.com/labstack/echo/v4"
)

var db *sql.DB

func rename(c echo.Context) error {
	db.Exec("UPDATE shelves SET name = ?", c.FormValue("name"))
	return c.NoContent(http.StatusNoContent)
}

func clear(c echo.Context) error {
	db.Exec("DELETE FROM shelves")
	return c.NoContent(http.StatusNoContent)
}

func routes(e *echo.Echo, key []byte) {
	e.POST("/shelves/rename", rename, echojwt.JWT(key))
	e.POST("/shelves/clear", clear)
}
