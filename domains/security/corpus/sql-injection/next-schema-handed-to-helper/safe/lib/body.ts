export async function readBody(request: Request, schema?: any) {
  let body = await request.json();
  let error;
  if (schema) {
    const result = schema.safeParse(body);
    if (result.success) {
      body = result.data;
    } else {
      error = new Response(null, { status: 400 });
    }
  }
  return { body, error };
}
