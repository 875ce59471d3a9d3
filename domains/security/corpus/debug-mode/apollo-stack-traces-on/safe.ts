import { ApolloServer } from "@apollo/server";

export const server = new ApolloServer({
  typeDefs: "type Query { ping: String }",
  resolvers: { Query: { ping: () => "pong" } },
  includeStacktraceInErrorResponses: process.env.DEBUG === "1",
});
