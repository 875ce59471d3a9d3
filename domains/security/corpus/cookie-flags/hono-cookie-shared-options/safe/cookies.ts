export const COOKIE = { path: "/", secure: true, httpOnly: true };
