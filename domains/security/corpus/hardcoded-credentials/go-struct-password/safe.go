package main

import (
	"os"
)

type Account struct {
	Host, User, Password string
}

func warehouse() Account {
	return Account{Host: "db.internal", User: "shop", Password: os.Getenv("DB_PASSWORD")}
}
