import os

SECRET_KEY = os.environ["DJANGO_SECRET_KEY"]
DEBUG = True
ALLOWED_HOSTS = ["tickets.example.com"]
ROOT_URLCONF = "tickets.urls"
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"]

SESSION_COOKIE_SECURE = True
CSRF_COOKIE_SECURE = True
