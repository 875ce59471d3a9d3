export function landing(wanted: string | undefined): string {
  return wanted?.startsWith("/") ? `https://app.example.com/${wanted.slice(1)}` : "/";
}
