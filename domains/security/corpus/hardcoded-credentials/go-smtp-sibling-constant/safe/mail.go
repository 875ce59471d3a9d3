package main

import (
	"net/smtp"
)

func login() smtp.Auth {
	return smtp.PlainAuth("", "shop", phrase, "mail.internal")
}
