import os

from fastapi import FastAPI, HTTPException, UploadFile

app = FastAPI()


@app.post("/documents")
async def add(document: UploadFile):
    name = os.path.basename(document.filename)
    with open(f"public/{name}", "wb") as target:
        target.write(await document.read())
