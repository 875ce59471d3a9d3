from fastapi import FastAPI

from imaging import tools

app = FastAPI()


@app.post("/logo/resize")
def resize(size: str):
    tools.magick("/srv/logo.png", "-resize", size, "/srv/logo-small.png", timeout=20)
    return {"resized": True}
