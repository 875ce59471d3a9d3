export function POST({ cookies }) {
  cookies.set("sessionid", crypto.randomUUID(), { path: "/", httpOnly: false });
  return new Response(null, { status: 204 });
}
