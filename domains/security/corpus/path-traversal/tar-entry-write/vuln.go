package main

import (
	"archive/tar"
	"io"
	"os"
)

func restore(source io.Reader) error {
	archive := tar.NewReader(source)
	for {
		header, err := archive.Next()
		if err != nil {
			return err
		}
		content, _ := io.ReadAll(archive)
		os.WriteFile("/var/restore/"+header.Name, content, 0o600)
	}
}
