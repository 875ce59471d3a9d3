import logging

log = logging.getLogger("audit")


def record(action, detail):
    detail = detail.replace("\r", " ").replace("\n", " ")
    log.warning("%s: %s", action, detail)
