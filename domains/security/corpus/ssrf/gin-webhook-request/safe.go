package main

import (
	"net/http"
	"net/url"

	"github.com/gin-gonic/gin"
)

type Hook struct {
	Target string `json:"target"`
}

func notify(c *gin.Context) {
	var hook Hook
	if c.ShouldBindJSON(&hook) != nil {
		return
	}
	request, _ := http.NewRequestWithContext(c, "POST", "https://hooks.example.com/"+url.PathEscape(hook.Target), nil)
	http.DefaultClient.Do(request)
}
