from ldap3 import Connection


class Directory:
    def __init__(self, connection: Connection):
        self.connection = connection

    def count_members(self, team):
        wanted = "(&(objectClass=person)(ou=%s))" % team
        self.connection.search("dc=example,dc=com", search_filter=wanted)
        return len(self.connection.entries)


def connect():
    return Directory(Connection("ldaps://directory.example.com", auto_bind=True))
