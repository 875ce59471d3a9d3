import falcon
import ldap3


class Badge:
    def on_get(self, req, resp, badge):
        if not badge.isalnum():
            raise falcon.HTTPNotFound()
        with ldap3.Connection("ldaps://directory.example.com") as directory:
            known = directory.search("ou=staff,dc=example,dc=com", f"(employeeNumber={badge})")
        resp.media = {"known": known}


app = falcon.App()
app.add_route("/badges/{badge}", Badge())
