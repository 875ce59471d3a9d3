import hashlib
import os


class Account:
    def set_password(self, password):
        self.salt = os.urandom(16)
        self.password_hash = hashlib.scrypt(password.encode(), salt=self.salt, n=2**14, r=8, p=5).hex()
