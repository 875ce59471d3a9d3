package main

import (
	"github.com/golang-jwt/jwt/v5"
)

func subject(text string, lookUp jwt.Keyfunc) (string, error) {
	parsed, err := jwt.NewParser().Parse(text, lookUp)
	if err != nil {
		return "", err
	}
	return parsed.Claims.GetSubject()
}
