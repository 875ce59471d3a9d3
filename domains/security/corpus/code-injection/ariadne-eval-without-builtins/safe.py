import operator

from ariadne import QueryType, make_executable_schema

query = QueryType()
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
SCHEMA = "type Query { adjust(price: Float!, sign: String!, amount: Float!): Float! }"


@query.field("adjust")
def resolve_adjust(_, info, price, sign, amount):
    return OPERATIONS[sign](price, amount)


schema = make_executable_schema(SCHEMA, query)
