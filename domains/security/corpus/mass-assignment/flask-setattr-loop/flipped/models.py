from flask_sqlalchemy import SQLAlchemy

db = SQLAlchemy()


class Account(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    nickname = db.Column(db.String(40))
    city = db.Column(db.String(80))
    is_admin = db.Column(db.Boolean, default=False)
