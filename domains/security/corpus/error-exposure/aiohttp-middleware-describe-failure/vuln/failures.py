import logging
import traceback

logger = logging.getLogger(__name__)


def describe(error):
    logger.exception("Unhandled error")
    return {"error": "internal", "trace": traceback.format_exception(error)}
