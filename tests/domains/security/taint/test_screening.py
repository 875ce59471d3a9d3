"""A route's middleware that was made from a schema speaks for the handlers after it."""

import pytest

APP = """
const app = require("express")();
const { z } = require("zod");
const { celebrate, Joi } = require("celebrate");
const { check, caught } = require("./middleware");
const User = require("mongoose").model("User");
const login = z.object({ email: z.string() });
const find = async (req, res) => res.json(await User.findOne({ email: req.body.email }));
app.post("/login", %s);
"""
MIDDLEWARE = """
exports.caught = (handler) => (req, res, next) => Promise.resolve(handler(req, res, next)).catch(next);
exports.check = (schema, part = "body") => (req, res, next) => {
  %s
  next();
};
"""
THROWS = "schema.parse(req.body);"
REFUSES = "if (!schema.safeParse(req[part]).success) return res.sendStatus(400);"
WHOLE = "schema.parse({ body: req.body, query: req.query });"
EACH = "for (const key in schema) if (schema[key].validate(req[key]).error) return res.sendStatus(400);"


def blocking(project, chain, checks, app=APP):
    project.scan_flags = ["--only=sast", "--no-cache"]
    project.write({"app.js": app % chain, "middleware.js": MIDDLEWARE % checks})
    return [finding["rule"] for finding in project.findings() if finding["blocking"]]


@pytest.mark.parametrize(
    ("chain", "checks"),
    [
        ("check(login), find", THROWS),
        ("check(login), caught(find)", THROWS),
        ("[check(login), find]", REFUSES),
        ("check(z.object({ body: login })), find", WHOLE),
        ("check({ body: Joi.object({ email: Joi.string() }) }), find", EACH),
        ("celebrate({ body: Joi.object().keys({ email: Joi.string().required() }) }), find", ""),
    ],
)
def test_field_that_the_schema_makes_a_text_is_no_operator(project, chain, checks):
    assert blocking(project, chain, checks) == []


@pytest.mark.parametrize(
    ("chain", "checks"),
    [
        ("find", THROWS),
        ("caught(find)", THROWS),
        ("find, check(login)", THROWS),
        ("check(login), find", "console.log(schema, req.body);"),
        ("check(login), find", "schema.safeParse(req.body);"),
        ("check(login), find", "schema.parse(req.query);"),
        ("check(login, 'query'), find", REFUSES),
        ("check(z.object({ name: z.string() })), find", THROWS),
        ("check(z.object({ email: z.any() })), find", THROWS),
        ("check(login), find); app.post('/raw', find", THROWS),
        ("celebrate({ query: Joi.object({ email: Joi.string() }) }), find", ""),
    ],
)
def test_field_that_nothing_has_checked_still_blocks(project, chain, checks):
    assert blocking(project, chain, checks) == ["nosql-injection"]


def test_checked_text_still_harms_a_command(project):
    app = APP.replace(
        "User.findOne({ email: req.body.email })", "require('child_process').exec(req.body.email)"
    )
    assert blocking(project, "check(login), caught(find)", THROWS, app) == ["command-injection"]
    assert project.findings()[0]["trace"][1]["place"]["line"] == 7
