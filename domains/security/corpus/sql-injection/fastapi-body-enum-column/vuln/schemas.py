from pydantic import BaseModel


class SalesReport(BaseModel):
    year: int
    group_by: str
