from directory import is_owner, save_member


def _store(team, email, role):
    save_member(team, email, role)


def grant(actor, team, email, role):
    if not is_owner(actor, team):
        raise PermissionError("only an owner grants roles")
    _store(team, email, role)


def import_members(actor, team, rows):
    for row in rows[:100]:
        grant(actor, team, row["email"], row["role"])
