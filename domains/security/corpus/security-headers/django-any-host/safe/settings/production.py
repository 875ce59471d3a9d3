from .base import *

ALLOWED_HOSTS = ["shop.internal.net"]
