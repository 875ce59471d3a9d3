import { bookings, Lookup } from "../../../lib/bookings";

export async function POST(request: Request) {
  const lookup = Lookup.parse(await request.json());
  const booking = await bookings().findOne({ ...lookup, cancelled: false });
  return Response.json({ seat: booking?.seat });
}
