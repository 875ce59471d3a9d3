package main

import (
	"path/filepath"

	"github.com/gin-gonic/gin"
)

func add(c *gin.Context) {
	upload, _ := c.FormFile("picture")
	if filepath.Ext(upload.Filename) != ".png" {
		return
	}
	c.SaveUploadedFile(upload, "public/"+filepath.Base(upload.Filename))
}

func main() {
	gin.Default().POST("/pictures", add)
}
