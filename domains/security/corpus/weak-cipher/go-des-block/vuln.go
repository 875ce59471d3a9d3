package main

import (
	"crypto/cipher"
	"crypto/des"
)

func block(material []byte) (cipher.Block, error) {
	return des.NewCipher(material)
}
