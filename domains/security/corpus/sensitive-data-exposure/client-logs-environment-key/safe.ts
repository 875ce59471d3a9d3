export class Billing {
  private readonly key = process.env.BILLING_API_KEY;

  async balance() {
    console.debug("GET /balance");
    const response = await fetch("https://billing.example.com/balance", { headers: { authorization: `Bearer ${this.key}` } });
    return response.json();
  }
}
