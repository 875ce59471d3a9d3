package main

import (
	"fmt"
	"net/http"

	"github.com/go-ldap/ldap/v3"
)

var directory *ldap.Conn

func person(w http.ResponseWriter, r *http.Request) {
	filter := fmt.Sprintf("(uid=%s)", r.FormValue("uid"))
	directory.Search(ldap.NewSearchRequest("dc=shop", ldap.ScopeWholeSubtree, 0, 0, 0, false, filter, nil, nil))
}
