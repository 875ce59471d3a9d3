import io

import numpy as np
from fastapi import FastAPI, UploadFile

app = FastAPI()


@app.post("/samples/summary")
async def summarise(samples: UploadFile):
    buffer = io.BytesIO(await samples.read())
    values = np.load(buffer, allow_pickle=True)
    return {"mean": float(values.mean())}
