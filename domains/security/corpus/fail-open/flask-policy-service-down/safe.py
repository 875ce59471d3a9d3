import requests
from flask import Flask, abort
from flask_login import current_user, login_required

from payroll import salaries

app = Flask(__name__)


def is_allowed(action):
    try:
        answer = requests.post("https://policy.internal/check", json={"user": current_user.id, "action": action}, timeout=2)
        return answer.json()["allowed"]
    except requests.RequestException:
        return False


@app.get("/salaries")
@login_required
def listing():
    if not is_allowed("read-salaries"):
        abort(403)
    return salaries()
