from werkzeug.security import generate_password_hash

ACCOUNTS = {}


def enrol(name, password, role):
    ACCOUNTS[name] = (generate_password_hash(password), role)
