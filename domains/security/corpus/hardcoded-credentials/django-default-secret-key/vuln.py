import os

SECRET_KEY = os.environ.get("DJANGO_SECRET_KEY", "change-me")
TIME_ZONE = os.environ.get("TZ", "UTC")
