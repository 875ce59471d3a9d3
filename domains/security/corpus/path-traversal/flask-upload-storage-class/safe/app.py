from flask import Flask, request
from flask.views import MethodView
from werkzeug.utils import secure_filename

from storage import DiskStorage

app = Flask(__name__)


class Receipts(MethodView):
    def __init__(self):
        self.storage = DiskStorage("/srv/receipts")

    def post(self):
        upload = request.files["receipt"]
        self.storage.store(secure_filename(upload.filename), upload.read())
        return {"stored": True}, 201


app.add_url_rule("/receipts", view_func=Receipts.as_view("receipts"))
