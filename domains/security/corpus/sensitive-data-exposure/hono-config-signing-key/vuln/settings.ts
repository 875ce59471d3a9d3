export type Bindings = { SITE_NAME: string; JWT_SECRET: string };

export function clientSettings(env: Bindings) {
  return { site: env.SITE_NAME, signing: env.JWT_SECRET };
}
