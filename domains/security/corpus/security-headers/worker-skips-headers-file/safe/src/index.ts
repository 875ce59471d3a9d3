const headers = {
  "Content-Type": "text/html",
  "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
  "Strict-Transport-Security": "max-age=31536000",
  "X-Content-Type-Options": "nosniff",
};

export default {
  async fetch(): Promise<Response> {
    return new Response("<h1>Shop</h1>", { headers });
  },
};
