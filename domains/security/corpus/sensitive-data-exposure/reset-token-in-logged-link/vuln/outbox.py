import logging
import queue

logger = logging.getLogger("outbox")
pending = queue.Queue()


def send_link(account_id, link):
    pending.put((account_id, link))
    logger.info("Queued %s for account %d", link, account_id)
