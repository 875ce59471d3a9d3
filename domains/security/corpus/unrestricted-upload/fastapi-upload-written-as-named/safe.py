import os

from fastapi import FastAPI, HTTPException, UploadFile

app = FastAPI()


@app.post("/documents")
async def add(document: UploadFile):
    name = os.path.basename(document.filename)
    if os.path.splitext(name)[1] not in {".pdf", ".txt"}:
        raise HTTPException(status_code=415)
    with open(f"public/{name}", "wb") as target:
        target.write(await document.read())
