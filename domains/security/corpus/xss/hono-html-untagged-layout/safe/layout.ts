import { html } from "hono/html";

export const page = ({ title }: { title: string }) => html`<!doctype html><h1>${title}</h1>`;
