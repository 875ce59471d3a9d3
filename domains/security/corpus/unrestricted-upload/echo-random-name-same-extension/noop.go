package main

import (
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
)

var allowed = map[string]bool{".png": true, ".jpg": true}

func upload(c echo.Context) error {
	file, _ := c.FormFile("photo")
	extension := strings.ToLower(filepath.Ext(file.Filename))
	if !allowed[extension] {
		log.Print("refused")
	}
	source, _ := file.Open()
	out, _ := os.Create(filepath.Join("media", uuid.NewString()+extension))
	io.Copy(out, source)
	return c.NoContent(http.StatusCreated)
}

func main() {
	e := echo.New()
	e.POST("/photos", upload)
}
