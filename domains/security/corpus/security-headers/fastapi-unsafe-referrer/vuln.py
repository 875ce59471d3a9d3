from fastapi import FastAPI

app = FastAPI()


@app.middleware("http")
async def protect(request, call_next):
    response = await call_next(request)
    response.headers.update({"Referrer-Policy": "unsafe-url", "X-XSS-Protection": "0"})
    return response
