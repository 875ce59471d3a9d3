package main

import (
	"golang.org/x/crypto/ssh"
)

func settings(known ssh.PublicKey) *ssh.ClientConfig {
	return &ssh.ClientConfig{User: "deploy", HostKeyCallback: ssh.InsecureIgnoreHostKey()}
}
