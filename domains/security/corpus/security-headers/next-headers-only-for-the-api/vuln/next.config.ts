const protections = [
  { key: "Content-Security-Policy", value: ["default-src 'self'", "frame-ancestors 'none'"].join("; ") },
  { key: "X-Content-Type-Options", value: "nosniff" },
];

export default {
  async headers() {
    return [{ source: "/api/:path*", headers: protections }];
  },
};
