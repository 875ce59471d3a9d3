from flask import current_app
from itsdangerous import URLSafeTimedSerializer


def address_in(token):
    return URLSafeTimedSerializer(current_app.secret_key, salt="reset").loads(token, max_age=900)
