package main

import (
	"net/url"

	"github.com/labstack/echo/v4"
)

func finish(c echo.Context) error {
	target := c.QueryParam("return")
	parsed, err := url.Parse(target)
	if err != nil {
		return err
	}
	return c.Redirect(303, target)
}
