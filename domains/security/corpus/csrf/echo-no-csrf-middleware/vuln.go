package main

import (
	"database/sql"
	"net/http"
	"os"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"
)

var db *sql.DB

var jar = sessions.NewCookieStore([]byte(os.Getenv("SESSION_KEY")))

func caller(r *http.Request) (int, bool) {
	session, _ := jar.Get(r, "shop")
	id, ok := session.Values["user_id"].(int)
	return id, ok
}

func rename(c echo.Context) error {
	id, ok := caller(c.Request())
	if !ok {
		return echo.ErrUnauthorized
	}
	db.Exec("UPDATE shops SET name = ? WHERE user_id = ?", c.FormValue("name"), id)
	return c.NoContent(http.StatusNoContent)
}

func main() {
	e := echo.New()
	e.POST("/shop", rename)
}
