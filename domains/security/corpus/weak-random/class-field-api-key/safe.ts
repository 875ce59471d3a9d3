export class Integration {
  readonly apiKey: string;
  readonly retryDelay = 1000 + Math.random() * 500;

  constructor(readonly name: string) {
    this.apiKey = `key_${crypto.randomUUID()}`;
  }
}
