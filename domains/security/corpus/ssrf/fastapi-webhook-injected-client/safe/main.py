from typing import Annotated

from fastapi import Depends, FastAPI
from pydantic import BaseModel

from notifier import Notifier

app = FastAPI()


class Subscription(BaseModel):
    callback_url: str


@app.post("/subscriptions/confirm")
async def confirm(subscription: Subscription, notifier: Annotated[Notifier, Depends(Notifier)]):
    return {"status": await notifier.greet(subscription.callback_url)}
