export const settings = { host: "logs.example.com", strict: false } as const;
