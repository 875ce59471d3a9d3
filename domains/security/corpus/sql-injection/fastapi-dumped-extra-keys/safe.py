import sqlite3

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict

app = FastAPI()


class Changes(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str | None = None
    shelf: str | None = None


@app.patch("/books/{book}")
def amend(book: int, changes: Changes):
    values = changes.model_dump(exclude_unset=True)
    columns = ", ".join(f"{column} = ?" for column in values)
    sqlite3.connect("books.db").execute(f"UPDATE books SET {columns} WHERE id = ?", [*values.values(), book])
