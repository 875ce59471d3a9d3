import secrets

from aiohttp import web


async def guest_sign_in(request):
    response = web.json_response({"guest": True})
    response.set_cookie("auth_token", secrets.token_hex(32), secure=True, samesite="Strict", httponly=True)
    return response


app = web.Application()
app.router.add_post("/guests", guest_sign_in)
