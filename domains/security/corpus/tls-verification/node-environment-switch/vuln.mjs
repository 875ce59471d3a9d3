process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";

const response = await fetch("https://inventory.example.com/levels");
export const levels = await response.json();
