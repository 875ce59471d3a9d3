from enum import StrEnum

from pydantic import BaseModel


class Dimension(StrEnum):
    REGION = "region"
    CHANNEL = "channel"


class SalesReport(BaseModel):
    year: int
    group_by: Dimension
