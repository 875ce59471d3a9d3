import type { Context } from "hono";

export function onFailure(error: Error, c: Context) {
  console.error(error);
  return c.text(`${error.message}\n${error.stack}`, 500);
}
