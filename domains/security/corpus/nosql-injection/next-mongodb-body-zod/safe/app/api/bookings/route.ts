import { MongoClient } from "mongodb";
import { z } from "zod";

const client = new MongoClient(process.env.MONGO_URL!);
const Lookup = z.object({ reference: z.string(), surname: z.string() });

export async function POST(request: Request) {
  const lookup = Lookup.parse(await request.json());
  const booking = await client.db().collection("bookings").findOne({ ...lookup, cancelled: false });
  return Response.json({ seat: booking?.seat });
}
