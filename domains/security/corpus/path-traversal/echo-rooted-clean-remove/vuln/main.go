package main

import (
	"example.com/shop/store"
	"github.com/labstack/echo/v4"
)

func discard(c echo.Context) error {
	return store.Discard(c.FormValue("draft"))
}
