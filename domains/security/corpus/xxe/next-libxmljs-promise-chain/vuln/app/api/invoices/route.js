import { readInvoice } from "../../../lib/ubl";

export function POST(request) {
  return request
    .text()
    .then(readInvoice)
    .then((invoice) => Response.json(invoice));
}
