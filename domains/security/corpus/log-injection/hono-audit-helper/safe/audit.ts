export const record = (action: string, detail: string) => {
  console.log(`${new Date().toISOString()} ${action} ${encodeURIComponent(detail)}`);
};
