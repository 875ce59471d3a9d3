from xml.dom import pulldom
from xml.sax import make_parser

import tornado.web


class FeedHandler(tornado.web.RequestHandler):
    def post(self):
        reader = make_parser()
        events = pulldom.parseString(self.request.body.decode(), parser=reader)
        self.write({"text": [node.data for kind, node in events if kind == pulldom.CHARACTERS]})


application = tornado.web.Application([(r"/feeds", FeedHandler)])
