from getpass import getpass

from accounts import enrol


def install():
    enrol("root", getpass(), "admin")
