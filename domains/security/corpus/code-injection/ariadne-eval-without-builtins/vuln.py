from ariadne import QueryType, make_executable_schema

query = QueryType()
SCHEMA = "type Query { adjust(price: Float!, sign: String!, amount: Float!): Float! }"


@query.field("adjust")
def resolve_adjust(_, info, price, sign, amount):
    return eval(f"{price} {sign} {amount}", {"__builtins__": {}})


schema = make_executable_schema(SCHEMA, query)
