import io

from flask import Flask, Response
from PIL import Image

app = Flask(__name__)


@app.get("/placeholder/<int:size>")
def placeholder(size):
    side = max(size, 1)
    image = Image.new("RGB", (side, side), "grey")
    data = io.BytesIO()
    image.save(data, "PNG")
    return Response(data.getvalue(), mimetype="image/png")
