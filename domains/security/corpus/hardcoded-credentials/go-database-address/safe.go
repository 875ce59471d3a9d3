package main

import (
	"database/sql"
	"os"
)

func connect() (*sql.DB, error) {
	return sql.Open("postgres", os.Getenv("DATABASE_URL"))
}
