from urllib.parse import urlencode

import tornado.web


class BaseHandler(tornado.web.RequestHandler):
    @property
    def return_address(self):
        origin = self.get_argument("from", "/")
        return "/home?" + urlencode({"from": origin})
