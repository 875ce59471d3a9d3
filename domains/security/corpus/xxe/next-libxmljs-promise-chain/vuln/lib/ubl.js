import libxmljs from "libxmljs";

export function readInvoice(xml) {
  const document = libxmljs.parseXml(xml, { dtdload: true, noent: true });
  return { total: document.get("//Total").text() };
}
