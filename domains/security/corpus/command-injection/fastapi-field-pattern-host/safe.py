import subprocess

from fastapi import FastAPI
from pydantic import BaseModel, Field

app = FastAPI()


class Probe(BaseModel):
    host: str = Field(pattern=r"^[a-z0-9.]+$")


@app.post("/probes")
def run_probe(probe: Probe):
    return subprocess.run(f"ping -c 1 {probe.host}", shell=True, check=False).returncode
