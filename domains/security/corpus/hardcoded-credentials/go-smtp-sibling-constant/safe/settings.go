package main

import (
	"os"
)

var phrase = os.Getenv("MAIL_PHRASE")
