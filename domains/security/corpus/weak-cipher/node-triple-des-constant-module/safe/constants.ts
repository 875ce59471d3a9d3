export const CIPHER = "aes-256-gcm";
export const IV_BYTES = 12;
