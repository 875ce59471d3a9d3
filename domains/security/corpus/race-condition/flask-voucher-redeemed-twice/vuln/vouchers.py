from models import Voucher


def use_up(voucher):
    was_unused = not voucher.used
    Voucher.query.filter_by(code=voucher.code).update({"used": True})
    return was_unused
