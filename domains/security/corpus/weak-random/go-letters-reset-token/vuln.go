package main

import (
	"math/rand"
)

const letters = "abcdefghijklmnopqrstuvwxyz012345"

func word(size int) string {
	picked := make([]byte, size)
	for i := range picked {
		picked[i] = letters[rand.Intn(len(letters))]
	}
	return string(picked)
}

func link() string {
	resetToken := word(32)
	return "https://shop.example.com/reset/" + resetToken
}
