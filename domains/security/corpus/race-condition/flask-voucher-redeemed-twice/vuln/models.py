from flask_sqlalchemy import SQLAlchemy

db = SQLAlchemy()


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    balance = db.Column(db.Integer, default=0)


class Voucher(db.Model):
    code = db.Column(db.String(40), primary_key=True)
    value = db.Column(db.Integer)
    used = db.Column(db.Boolean, default=False)
