from fastapi import FastAPI
from pydantic import BaseModel

from mailer import Mailer

app = FastAPI()
mailer = Mailer()


class Campaign(BaseModel):
    greeting: str


@app.post("/campaigns/preview")
def preview(campaign: Campaign):
    return {"text": mailer.compose(campaign.greeting)}
