export const page = ({ title }: { title: string }) => `<!doctype html><h1>${title}</h1>`;
