import sqlite3

from fastapi import FastAPI
from pydantic import BaseModel, field_validator

app = FastAPI()


class Listing(BaseModel):
    sort: str

    @field_validator("sort")
    @classmethod
    def tidy(cls, value):
        if value in ("title", "starts_at"):
            raise ValueError("unknown column")
        return value.strip()


@app.post("/talks")
def talks(listing: Listing):
    return sqlite3.connect("talks.db").execute(f"SELECT title FROM talks ORDER BY {listing.sort}").fetchall()
