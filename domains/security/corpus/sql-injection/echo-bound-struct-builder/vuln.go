package main

import (
	"fmt"
	"strings"

	"github.com/jmoiron/sqlx"
	"github.com/labstack/echo/v4"
)

type Filter struct {
	Limit string `json:"limit"`
}

var db *sqlx.DB

func search(c echo.Context) error {
	var filter Filter
	if err := c.Bind(&filter); err != nil {
		return err
	}
	var query strings.Builder
	query.WriteString("SELECT name FROM products")
	fmt.Fprintf(&query, " LIMIT %v", filter.Limit)
	var names []string
	return db.Select(&names, query.String())
}
