package main

import (
	"database/sql"
)

func connect() (*sql.DB, error) {
	return sql.Open("postgres", "postgres://shop:quince2031@db.internal/shop")
}
