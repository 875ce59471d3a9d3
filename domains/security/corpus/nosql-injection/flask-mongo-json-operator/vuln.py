from flask import Flask, request
from pymongo import MongoClient

app = Flask(__name__)
vouchers = MongoClient().shop.vouchers


@app.post("/vouchers/check")
def check_voucher():
    code = request.get_json()["code"]
    voucher = vouchers.find_one({"code": code, "redeemed": False})
    return {"valid": voucher is not None}
