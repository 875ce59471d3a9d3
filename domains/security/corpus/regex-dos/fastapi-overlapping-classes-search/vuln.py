import re

from fastapi import FastAPI

app = FastAPI()


@app.get("/mentions")
def mentions(text: str):
    return {"mentions": re.findall(r"@(?:\w+|\d+)+", text)}
