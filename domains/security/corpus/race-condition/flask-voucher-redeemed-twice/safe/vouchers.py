from models import Voucher


def use_up(voucher):
    return Voucher.query.filter_by(code=voucher.code, used=False).update({"used": True}) == 1
