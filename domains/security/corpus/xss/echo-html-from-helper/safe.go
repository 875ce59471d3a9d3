package main

import (
	"html/template"

	"github.com/labstack/echo/v4"
)

func badge(label string) string {
	return "<span>" + template.HTMLEscapeString(label) + "</span>"
}

func profile(c echo.Context) error {
	cookie, err := c.Cookie("nickname")
	if err != nil {
		return err
	}
	return c.HTML(200, badge(cookie.Value))
}
