const HOSTS = new Set(["images.example.com", "cdn.example.com"]);

export const isOurs = (address: URL) => HOSTS.has(address.hostname);

export function sourceOf(request: Request): URL {
  return new URL(new URL(request.url).searchParams.get("src")!);
}
