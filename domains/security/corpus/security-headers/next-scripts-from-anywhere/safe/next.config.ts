const protections = [
  { key: "Content-Security-Policy", value: ["default-src 'self'", "frame-ancestors 'none'", "script-src https://cdn.internal.net"].join("; ") },
  { key: "X-Content-Type-Options", value: "nosniff" },
];

export default {
  async headers() {
    return [{ source: "/:path*", headers: protections }];
  },
};
