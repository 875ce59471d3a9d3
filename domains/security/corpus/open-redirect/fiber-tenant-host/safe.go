package main

import (
	"fmt"
	"net/url"

	"github.com/gofiber/fiber/v2"
)

func switchTenant(c *fiber.Ctx) error {
	tenant := c.Query("tenant")
	return c.Redirect(fmt.Sprintf("https://example.com/?tenant=%s", url.QueryEscape(tenant)))
}
