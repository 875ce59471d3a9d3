import libxmljs from "libxmljs";

export function readInvoice(xml) {
  const document = libxmljs.parseXml(xml, { noblanks: true });
  return { total: document.get("//Total").text() };
}
