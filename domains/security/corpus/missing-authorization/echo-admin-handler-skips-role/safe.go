package main

import (
	"database/sql"
	"net/http"

	"github.com/golang-jwt/jwt/v5"
	"github.com/labstack/echo/v4"
)

var db *sql.DB

func signedIn(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		token, err := jwt.Parse(c.Request().Header.Get("Authorization"), keyOf)
		if err != nil {
			return echo.ErrUnauthorized
		}
		claims := token.Claims.(jwt.MapClaims)
		c.Set("userID", claims["sub"])
		c.Set("role", claims["role"])
		return next(c)
	}
}

func expire(c echo.Context) error {
	if c.Get("role") != "admin" {
		return echo.ErrForbidden
	}
	db.Exec("UPDATE coupons SET expired = 1")
	return c.NoContent(http.StatusNoContent)
}

func empty(c echo.Context) error {
	if c.Get("role") != "admin" {
		return echo.ErrForbidden
	}
	db.Exec("DELETE FROM coupons")
	return c.NoContent(http.StatusNoContent)
}

func main() {
	e := echo.New()
	office := e.Group("/admin", signedIn)
	office.POST("/expire", expire)
	office.POST("/empty", empty)
}
