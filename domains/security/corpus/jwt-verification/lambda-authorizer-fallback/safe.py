import os

import jwt


def lambda_handler(event, context):
    token = event["headers"]["authorization"].removeprefix("Bearer ")
    try:
        claims = jwt.decode(token, os.environ["JWT_SECRET"], algorithms=["HS256"])
    except jwt.InvalidTokenError:
        return {"isAuthorized": False}
    return {"isAuthorized": claims.get("scope") == "orders"}
