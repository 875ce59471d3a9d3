package main

import (
	"encoding/hex"

	"golang.org/x/crypto/bcrypt"
)

func digest(password string) string {
	sum, _ := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
	return hex.EncodeToString(sum[:])
}
