import tornado.web
from tornado.httpclient import AsyncHTTPClient

REGIONS = ["eu", "us", "ap"]


class HealthHandler(tornado.web.RequestHandler):
    async def get(self):
        region = self.get_argument("region")
        if region not in REGIONS:
            raise tornado.web.HTTPError(400)
        response = await AsyncHTTPClient().fetch(f"https://{region}.status.example.com/health")
        self.write({"status": response.code})


application = tornado.web.Application([(r"/health", HealthHandler)])
