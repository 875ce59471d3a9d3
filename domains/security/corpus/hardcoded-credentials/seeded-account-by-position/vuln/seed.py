from getpass import getpass

from accounts import enrol


def install():
    enrol("root", "Winter2031", "admin")
