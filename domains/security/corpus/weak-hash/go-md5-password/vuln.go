package main

import (
	"crypto/md5"
	"encoding/hex"
)

func digest(password string) string {
	sum := md5.Sum([]byte(password))
	return hex.EncodeToString(sum[:])
}
