export function sourceOf(request: Request): URL {
  return new URL(new URL(request.url).searchParams.get("src")!);
}
