package main

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
)

func unpack(archive, destination string) error {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	for _, entry := range reader.File {
		target := filepath.Join(destination, entry.Name)
		out, err := os.Create(target)
		if err != nil {
			return err
		}
		content, _ := entry.Open()
		io.Copy(out, content)
	}
	return nil
}
