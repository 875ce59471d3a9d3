from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse

app = FastAPI()
EXPORTS = Path("/srv/exports").resolve()


@app.get("/exports/{name:path}")
def export(name: str):
    target = (EXPORTS / name).resolve()
    return FileResponse(target, media_type="text/csv")
