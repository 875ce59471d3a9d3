import ldap
from flask import Flask, request

app = Flask(__name__)


@app.get("/staff")
def staff():
    surname = request.args["surname"]
    directory = ldap.initialize("ldaps://directory.example.com")
    found = directory.search_s("ou=staff,dc=example,dc=com", ldap.SCOPE_SUBTREE, f"(sn={surname})", ["cn"])
    return {"names": [entry["cn"][0].decode() for _, entry in found]}
