export const COOKIE = { path: "/", secure: true };
