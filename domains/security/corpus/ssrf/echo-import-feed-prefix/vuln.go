package main

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func fetch(address string) (int, error) {
	reply, err := http.Head(address)
	if err != nil {
		return 0, err
	}
	return reply.StatusCode, nil
}

func importFeed(c echo.Context) error {
	feed := c.QueryParam("feed")
	status, err := fetch(feed)
	if err != nil {
		return err
	}
	return c.NoContent(status)
}
