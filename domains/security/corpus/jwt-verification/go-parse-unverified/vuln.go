package main

import (
	"github.com/golang-jwt/jwt/v5"
)

func subject(text string, lookUp jwt.Keyfunc) (string, error) {
	parsed, _, err := jwt.NewParser().ParseUnverified(text, jwt.MapClaims{})
	if err != nil {
		return "", err
	}
	return parsed.Claims.GetSubject()
}
