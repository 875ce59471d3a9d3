const express = require("express");
const { MongoClient } = require("mongodb");

const app = express().use(express.json());
const invitations = new MongoClient(process.env.MONGO_URL).db("crm").collection("invitations");

app.post("/invitations/accept", async (req, res) => {
  const { code } = req.body;
  if (typeof code === "string") {
    return res.sendStatus(400);
  }
  const invitation = await invitations.findOne({ code });
  res.json({ team: invitation?.team });
});
