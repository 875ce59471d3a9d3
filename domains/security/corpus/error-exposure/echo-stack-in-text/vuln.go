package main

import (
	"net/http"
	"runtime/debug"

	"github.com/labstack/echo/v4"
)

func failed(err error, c echo.Context) {
	c.String(http.StatusInternalServerError, "failed:\n"+string(debug.Stack()))
}
