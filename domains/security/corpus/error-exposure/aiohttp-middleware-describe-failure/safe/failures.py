import logging

logger = logging.getLogger(__name__)


def describe(error):
    logger.exception("Unhandled error")
    return {"error": "internal"}
