from fastapi import FastAPI
from fastapi.responses import RedirectResponse

app = FastAPI()


@app.get("/out")
def outbound(partner: str):
    location = partner
    return RedirectResponse(url=location, status_code=302)
