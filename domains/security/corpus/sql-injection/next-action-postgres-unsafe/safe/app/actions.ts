"use server";

import postgres from "postgres";

const sql = postgres();

export async function unsubscribe(form: FormData) {
  const email = form.get("email") as string;
  await sql`DELETE FROM subscribers WHERE email = ${email}`;
}
