import graphene
import psycopg2 as pg


class Query(graphene.ObjectType):
    authors = graphene.List(graphene.String, surname=graphene.String(required=True))

    def resolve_authors(root, info, surname):
        with pg.connect(dbname="library") as connection, connection.cursor() as cursor:
            cursor.execute("SELECT name FROM authors WHERE surname = '{}'".format(surname))
            return [name for (name,) in cursor.fetchall()]


schema = graphene.Schema(query=Query)
