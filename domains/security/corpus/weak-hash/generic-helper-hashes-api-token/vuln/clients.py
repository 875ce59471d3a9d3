import hmac
import secrets

from encoding import condense


class Client:
    def issue_token(self):
        token = secrets.token_urlsafe(32)
        self.token_hash = condense(token)
        return token

    def verify_token(self, token):
        return hmac.compare_digest(self.token_hash, condense(token))
