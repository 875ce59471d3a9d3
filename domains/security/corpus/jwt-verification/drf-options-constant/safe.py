import jwt
from django.conf import settings
from django.contrib.auth.models import User
from rest_framework.authentication import BaseAuthentication

DECODE_OPTIONS = {"require": ["exp", "sub"], "verify_signature": True}


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        claims = jwt.decode(token, settings.JWT_PUBLIC_KEY, algorithms=["RS256"], options=DECODE_OPTIONS)
        return User.objects.get(pk=claims["sub"]), None
