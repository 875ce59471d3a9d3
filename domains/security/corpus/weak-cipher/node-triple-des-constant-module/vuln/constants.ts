export const CIPHER = "des-ede3-cbc";
export const IV_BYTES = 8;
