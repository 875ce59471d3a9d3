package main

import (
	"fmt"

	"github.com/gofiber/fiber/v2"
)

func switchTenant(c *fiber.Ctx) error {
	tenant := c.Query("tenant")
	return c.Redirect(fmt.Sprintf("https://%s.example.com/", tenant))
}
