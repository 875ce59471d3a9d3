import DOMPurify from "dompurify";

export function Notice({ message }: { message: string }) {
  return <aside dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(message) }} />;
}
