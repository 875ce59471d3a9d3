from fastapi import Depends, FastAPI
from sqlalchemy import text
from sqlalchemy.orm import Session

from database import open_database
from schemas import SalesReport

app = FastAPI()


@app.post("/reports/sales")
def sales(report: SalesReport, database: Session = Depends(open_database)):
    statement = f"SELECT sum(total) FROM sales WHERE year = {report.year} GROUP BY {report.group_by}"
    return database.execute(text(statement)).scalars().all()
