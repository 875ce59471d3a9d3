package main

import (
	"net/http"

	"github.com/golang-jwt/jwt/v5"
	"github.com/labstack/echo/v4"
	"gorm.io/gorm"
)

var db *gorm.DB

type Order struct {
	ID     uint
	UserID string
}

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

func cancel(c echo.Context) error {
	var order Order
	db.First(&order, "id = ?", c.Param("id"))
	if order.UserID != c.QueryParam("user_id") {
		return echo.ErrForbidden
	}
	db.Delete(&order)
	return c.NoContent(http.StatusNoContent)
}

func main() {
	e := echo.New()
	e.DELETE("/orders/:id", cancel, signedIn)
}
