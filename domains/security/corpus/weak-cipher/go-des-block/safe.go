package main

import (
	"crypto/aes"
	"crypto/cipher"
)

func block(material []byte) (cipher.Block, error) {
	return aes.NewCipher(material)
}
