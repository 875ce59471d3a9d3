from flask import Flask, render_template, request

app = Flask(__name__)


@app.get("/voucher")
def voucher():
    return render_template("voucher.j2", recipient=request.args.get("to", "you"))
