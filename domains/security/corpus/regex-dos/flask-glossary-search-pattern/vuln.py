import re

from flask import Flask, request

app = Flask(__name__)
TERMS = ["compound interest on overdue balances", "standing order", "variable rate mortgage"]


@app.get("/glossary")
def glossary():
    wanted = request.args["q"]
    pattern = re.compile(wanted, re.IGNORECASE)
    return {"terms": [term for term in TERMS if pattern.search(term)]}
