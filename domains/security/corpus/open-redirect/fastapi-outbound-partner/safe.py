from fastapi import FastAPI
from fastapi.responses import RedirectResponse

app = FastAPI()
PARTNERS = {"rail": "https://rail.example.com/", "ferry": "https://ferry.example.com/"}


@app.get("/out")
def outbound(partner: str):
    location = PARTNERS.get(partner, "/")
    return RedirectResponse(url=location, status_code=302)
