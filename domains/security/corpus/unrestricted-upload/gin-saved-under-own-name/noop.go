package main

import (
	"log"
	"path/filepath"

	"github.com/gin-gonic/gin"
)

func upload(c *gin.Context) {
	file, _ := c.FormFile("picture")
	if filepath.Ext(file.Filename) != ".png" {
		log.Print("refused")
	}
	c.SaveUploadedFile(file, filepath.Join("public", file.Filename))
}

func main() {
	r := gin.Default()
	r.POST("/pictures", upload)
}
