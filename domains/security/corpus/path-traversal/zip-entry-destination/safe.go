package main

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

func unpack(archive, destination string) error {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	for _, entry := range reader.File {
		target := filepath.Join(destination, entry.Name)
		if !strings.HasPrefix(target, filepath.Clean(destination)+"/") {
			return errors.New("outside the destination")
		}
		out, err := os.Create(target)
		if err != nil {
			return err
		}
		content, _ := entry.Open()
		io.Copy(out, content)
	}
	return nil
}
