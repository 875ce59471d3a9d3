package store

import (
	"os"
	"path/filepath"
)

func Discard(name string) error {
	return os.Remove(filepath.Join("/srv/drafts", filepath.Clean("/"+name)))
}
