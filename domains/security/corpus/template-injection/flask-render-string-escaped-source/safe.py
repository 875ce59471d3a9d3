from flask import Flask, render_template_string, request
from markupsafe import escape

app = Flask(__name__)


@app.get("/thanks")
def thanks():
    donor = escape(request.args.get("donor", "friend"))
    return render_template_string("<h1>Thank you, {{ donor }}</h1>", donor=donor)
