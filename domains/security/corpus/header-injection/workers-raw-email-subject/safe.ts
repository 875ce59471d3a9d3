import { EmailMessage } from "cloudflare:email";

export default {
  async fetch(request: Request, env: { MAIL: SendEmail }) {
    const topic = String((await request.formData()).get("topic"));
    const raw = `From: site@example.com\r\nSubject: ${topic.replace(/[\r\n]+/g, " ")}\r\n\r\nA visitor asked for a call.`;
    await env.MAIL.send(new EmailMessage("site@example.com", "sales@example.com", raw));
    return new Response(null, { status: 202 });
  },
};
