from dataclasses import dataclass


@dataclass
class Member:
    nickname: str = ""
    city: str = ""
    tier: str = "basic"


def apply_changes(member, changes):
    for name, value in changes.items():
        setattr(member, name, value)
