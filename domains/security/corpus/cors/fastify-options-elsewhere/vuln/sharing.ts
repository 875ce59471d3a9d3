export const sharing = { origin: true, credentials: true };
