package main

import (
	"example.com/shop/keys"
	"github.com/golang-jwt/jwt/v5"
)

func issue(claims jwt.Claims) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(keys.Stamp)
}
