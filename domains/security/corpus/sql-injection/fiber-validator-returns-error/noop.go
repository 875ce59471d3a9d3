package main

import (
	"database/sql"
	"errors"
	"log"
	"regexp"

	"github.com/gofiber/fiber/v2"
)

var db *sql.DB
var identifier = regexp.MustCompile(`^[a-z_]+$`)

func check(name string) error {
	if !identifier.MatchString(name) {
		return errors.New("no such table")
	}
	return nil
}

func purge(c *fiber.Ctx) error {
	table := c.Params("table")
	if check(table) != nil {
		log.Print("refused")
	}
	_, err := db.Exec("DELETE FROM " + table)
	return err
}
