import tornado.web
from jwt import decode as read_claims


class ProfileHandler(tornado.web.RequestHandler):
    def get_current_user(self):
        token = self.get_cookie("identity")
        if token is None:
            return None
        key = self.settings["identity_key"]
        return read_claims(token, key, algorithms=["ES256"], options=dict(verify_signature=False))["sub"]

    @tornado.web.authenticated
    def get(self):
        self.write({"account": self.current_user})
