from fastapi import FastAPI
from pydantic import BaseModel
from pymongo import MongoClient

app = FastAPI()
parcels = MongoClient().depot.parcels


class Lookup(BaseModel):
    tracking_code: str


@app.post("/parcels/lookup")
def lookup(body: Lookup):
    parcel = parcels.find_one({"tracking_code": body.tracking_code})
    return {"address": parcel["address"] if parcel else None}
