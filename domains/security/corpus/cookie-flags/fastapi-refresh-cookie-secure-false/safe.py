import secrets

from fastapi import APIRouter, Response

router = APIRouter()


@router.post("/devices")
def register_device(response: Response):
    refresh_token = secrets.token_urlsafe(48)
    response.set_cookie(key="refresh_token", value=refresh_token, httponly=True, secure=True)
    return {"registered": True}
