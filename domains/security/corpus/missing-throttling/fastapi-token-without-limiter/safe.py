from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import OAuth2PasswordRequestForm
from fastapi_limiter.depends import RateLimiter
from passlib.context import CryptContext

from accounts import digest_of

app = FastAPI()
hasher = CryptContext(schemes=["argon2"])


@app.post("/token", dependencies=[Depends(RateLimiter(times=5, seconds=60))])
def token(form: OAuth2PasswordRequestForm = Depends()):
    if not hasher.verify(form.password, digest_of(form.username)):
        raise HTTPException(status_code=401)
    return {"user": form.username}
