from flask import session


def remember(name, value):
    session[name] = value
