export const sharing = { origin: ["https://shop.internal.net"], credentials: true };
