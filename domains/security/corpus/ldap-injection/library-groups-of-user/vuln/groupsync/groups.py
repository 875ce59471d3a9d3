import ldap


def groups_of(username):
    """Return the distinguished names of the user's groups."""
    directory = ldap.initialize("ldaps://directory.example.com")
    wanted = "(memberUid=%s)" % username
    found = directory.search_s("ou=groups,dc=example,dc=com", ldap.SCOPE_ONELEVEL, wanted)
    return [name for name, _ in found]
