from urllib.parse import quote

import httpx
import strawberry

WIKI = "https://wiki.example.com/pages/"


@strawberry.type
class Query:
    @strawberry.field
    def page_exists(self, slug: str) -> bool:
        address = WIKI + quote(slug, safe="")
        return httpx.head(address).status_code == 200


schema = strawberry.Schema(query=Query)
