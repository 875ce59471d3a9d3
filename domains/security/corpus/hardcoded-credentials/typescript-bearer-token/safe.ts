export async function invoices(): Promise<unknown> {
  const headers = { Authorization: `Bearer ${process.env.LEDGER_TOKEN}` };
  const response = await fetch("https://ledger.internal.net/invoices", { headers });
  return response.json();
}
