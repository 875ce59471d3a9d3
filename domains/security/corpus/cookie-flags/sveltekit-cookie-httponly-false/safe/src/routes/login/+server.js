export function POST({ cookies }) {
  cookies.set("sessionid", crypto.randomUUID(), { path: "/" });
  return new Response(null, { status: 204 });
}
