from flask import Flask, request

from accounts import find_by_email, queue_reset_mail

app = Flask(__name__)


@app.post("/password/forgotten")
def forgotten():
    user = find_by_email(request.form["email"])
    if user:
        queue_reset_mail(user)
    return {"sent": True}
