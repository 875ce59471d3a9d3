from django.db import connection
from ninja import Router, Schema

router = Router()


class Cutoff(Schema):
    year: str


@router.post("/archive")
def archive(request, cutoff: Cutoff):
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE invoice SET archived = true WHERE year < {cutoff.year}")
