const headers = {
  "Content-Type": "text/html",
};

export default {
  async fetch(): Promise<Response> {
    return new Response("<h1>Shop</h1>", { headers });
  },
};
