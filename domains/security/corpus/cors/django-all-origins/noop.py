import os

DEBUG = "DEBUG" in os.environ
MIDDLEWARE = ["corsheaders.middleware.CorsMiddleware"]
CORS_ALLOW_CREDENTIALS = True
if DEBUG:
    pass
CORS_ALLOW_ALL_ORIGINS = True
