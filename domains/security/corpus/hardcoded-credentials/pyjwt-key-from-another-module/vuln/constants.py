import os

ISSUER = "billing"
STAMP = "tangerine"
