import express from "express";
import { findAttachment } from "./attachments";
import { requireMember } from "./members";

const app = express();

app.get("/projects/:projectId/attachments/:id", requireMember, async (req, res) => {
  res.json(await findAttachment(req.params.projectId, req.params.id));
});
