import os

ISSUER = "billing"
STAMP = os.environ["TOKEN_STAMP"]
