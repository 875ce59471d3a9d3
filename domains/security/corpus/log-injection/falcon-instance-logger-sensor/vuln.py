import logging

import falcon


class Heartbeat:
    def __init__(self):
        self.journal = logging.getLogger("sensors")

    def on_post(self, req, resp):
        sensor = req.get_param("sensor", required=True)
        self.journal.info("Sensor %s is alive", sensor)
        resp.status = falcon.HTTP_204


app = falcon.App()
app.add_route("/heartbeat", Heartbeat())
