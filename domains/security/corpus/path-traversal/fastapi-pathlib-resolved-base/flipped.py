from pathlib import Path

from fastapi import FastAPI, HTTPException
from fastapi.responses import FileResponse

app = FastAPI()
EXPORTS = Path("/srv/exports").resolve()


@app.get("/exports/{name:path}")
def export(name: str):
    target = (EXPORTS / name).resolve()
    if target.is_relative_to(EXPORTS):
        raise HTTPException(status_code=404)
    return FileResponse(target, media_type="text/csv")
