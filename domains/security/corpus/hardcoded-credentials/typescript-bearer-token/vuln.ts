export async function invoices(): Promise<unknown> {
  const headers = { Authorization: "Bearer p7Lq2Xc9Vn4Hs8Jd3Fg6" };
  const response = await fetch("https://ledger.internal.net/invoices", { headers });
  return response.json();
}
