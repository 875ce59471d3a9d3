export function landing(wanted: string | undefined): string {
  return wanted?.startsWith("/") ? wanted : "/";
}
