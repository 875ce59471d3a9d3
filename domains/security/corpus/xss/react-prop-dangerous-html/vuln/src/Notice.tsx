export function Notice({ message }: { message: string }) {
  return <aside dangerouslySetInnerHTML={{ __html: message }} />;
}
