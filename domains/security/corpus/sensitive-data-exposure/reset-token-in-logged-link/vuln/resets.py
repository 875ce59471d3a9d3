import secrets

from outbox import send_link


def start_reset(account):
    reset_token = secrets.token_urlsafe(32)
    account.reset_token = reset_token
    send_link(account.id, f"https://app.example.com/reset/{reset_token}")
