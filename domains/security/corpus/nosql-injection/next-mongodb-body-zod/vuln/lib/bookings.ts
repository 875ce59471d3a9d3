import { MongoClient } from "mongodb";

const client = new MongoClient(process.env.MONGO_URL!);

export const bookings = () => client.db().collection("bookings");
