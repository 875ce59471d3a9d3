import logging

log = logging.getLogger("audit")


def record(action, detail):
    log.warning("%s: %s", action, detail)
