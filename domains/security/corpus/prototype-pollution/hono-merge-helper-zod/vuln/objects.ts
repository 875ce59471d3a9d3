export function deepAssign(into: any, from: any) {
  Object.entries(from).forEach(([key, value]) => {
    if (value && typeof value === "object") {
      deepAssign(into[key] ?? (into[key] = {}), value);
    } else {
      into[key] = value;
    }
  });
  return into;
}
