import { MongoClient } from "mongodb";

const client = new MongoClient(process.env.MONGO_URL!);

export async function POST(request: Request) {
  const lookup = await request.json();
  const booking = await client.db().collection("bookings").findOne({ ...lookup, cancelled: false });
  return Response.json({ seat: booking?.seat });
}
