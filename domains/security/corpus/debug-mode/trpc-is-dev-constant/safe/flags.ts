export const DEVELOPMENT = process.env.NODE_ENV === "development";
