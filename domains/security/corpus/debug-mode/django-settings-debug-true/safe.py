import os

SECRET_KEY = os.environ["DJANGO_SECRET_KEY"]
DEBUG = os.environ.get("DJANGO_DEBUG", "0") == "1"
ALLOWED_HOSTS = ["tickets.example.com"]
ROOT_URLCONF = "tickets.urls"
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"]

SESSION_COOKIE_SECURE = True
CSRF_COOKIE_SECURE = True
