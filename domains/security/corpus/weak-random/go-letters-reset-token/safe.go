package main

import (
	"crypto/rand"
)

const letters = "abcdefghijklmnopqrstuvwxyz012345"

func word(size int) string {
	picked := make([]byte, size)
	rand.Read(picked)
	for i := range picked {
		picked[i] = letters[picked[i]%32]
	}
	return string(picked)
}

func link() string {
	resetToken := word(32)
	return "https://shop.example.com/reset/" + resetToken
}
