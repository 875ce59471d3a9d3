import hashlib
import os

ALGORITHM = "sha1"


class Account:
    def set_password(self, password):
        self.salt = os.urandom(16)
        hasher = hashlib.new(ALGORITHM)
        hasher.update(self.salt)
        hasher.update(password.encode())
        self.password_hash = hasher.hexdigest()
