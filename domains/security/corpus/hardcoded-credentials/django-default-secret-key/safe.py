import os

SECRET_KEY = os.environ["DJANGO_SECRET_KEY"]
TIME_ZONE = os.environ.get("TZ", "UTC")
