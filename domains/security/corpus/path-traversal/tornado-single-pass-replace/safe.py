import os

import tornado.web

DRAFTS = "/srv/drafts"


class DraftHandler(tornado.web.RequestHandler):
    def delete(self):
        requested = self.get_query_argument("name")
        name = os.path.basename(requested)
        os.remove(os.path.join(DRAFTS, name))
        self.set_status(204)


application = tornado.web.Application([(r"/drafts", DraftHandler)])
