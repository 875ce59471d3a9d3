package main

import (
	"database/sql"
	"net/http"

	"github.com/gin-contrib/sessions"
	"github.com/gin-gonic/gin"
)

var db *sql.DB

func subscribe(c *gin.Context) {
	session := sessions.Default(c)
	id := session.Get("user_id")
	if id == nil {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	db.Exec("UPDATE users SET plan = ? WHERE id = ?", c.PostForm("plan"), id)
}

func main() {
	r := gin.Default()
	r.POST("/plan", subscribe)
}
