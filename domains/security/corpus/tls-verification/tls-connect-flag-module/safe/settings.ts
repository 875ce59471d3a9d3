export const settings = { host: "logs.example.com", strict: true } as const;
