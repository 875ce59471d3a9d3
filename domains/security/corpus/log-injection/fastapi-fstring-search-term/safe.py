import logging

from fastapi import APIRouter

router = APIRouter(prefix="/catalogue")


@router.get("/search")
async def search(term: str, page: int = 1):
    logging.info(f"Search for {term!r}, page {page}")
    return {"results": [], "page": page}
