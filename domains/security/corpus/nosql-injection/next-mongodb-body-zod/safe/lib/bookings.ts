import { MongoClient } from "mongodb";
import { z } from "zod";

const client = new MongoClient(process.env.MONGO_URL!);
export const Lookup = z.object({ reference: z.string(), surname: z.string() });

export const bookings = () => client.db().collection("bookings");
