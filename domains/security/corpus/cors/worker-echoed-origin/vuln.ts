export default {
  async fetch(request: Request): Promise<Response> {
    const caller = request.headers.get("Origin") ?? "";
    return Response.json([], {
      headers: {
        "Access-Control-Allow-Origin": caller,
        "Access-Control-Allow-Credentials": "true",
      },
    });
  },
};
