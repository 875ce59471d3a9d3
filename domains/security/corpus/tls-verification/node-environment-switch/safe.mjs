const response = await fetch("https://inventory.example.com/levels");
export const levels = await response.json();
