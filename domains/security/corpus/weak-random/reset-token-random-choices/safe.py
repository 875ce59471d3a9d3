import secrets
import string
from datetime import UTC, datetime, timedelta

ALPHABET = string.ascii_letters + string.digits


def begin_password_reset(account):
    reset_token = "".join(secrets.choice(ALPHABET) for _ in range(32))
    account.reset_token = reset_token
    account.reset_expires = datetime.now(UTC) + timedelta(hours=1)
    return reset_token
