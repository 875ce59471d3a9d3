export default {
  fetch(request) {
    const { searchParams } = new URL(request.url);
    return new Response(`Unknown code: ${searchParams.get("code")}`, {
      status: 404,
      headers: { "content-type": "text/plain; charset=utf-8" },
    });
  },
};
