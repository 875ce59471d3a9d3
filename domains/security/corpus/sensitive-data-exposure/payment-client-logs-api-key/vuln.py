import logging
import os

logger = logging.getLogger(__name__)


class PaymentClient:
    def __init__(self):
        self.endpoint = "https://payments.example.com/v2"
        self.api_key = os.environ["PAYMENTS_API_KEY"]

    def headers(self):
        logger.info(f"Calling {self.endpoint} with {self.api_key}")
        return {"Authorization": f"Bearer {self.api_key}"}
