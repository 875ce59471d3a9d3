import strawberry

from wording import occurrences


@strawberry.type
class Query:
    @strawberry.field
    def mentions(self, word: str, text: str) -> int:
        return occurrences(word, text)


schema = strawberry.Schema(query=Query)
