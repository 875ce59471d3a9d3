export const settings = {
  port: Number(process.env.PORT ?? "8080"),
  bootstrap: process.env.ADMIN_PASSWORD ?? "admin2031",
};
