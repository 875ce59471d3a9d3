import tornado.web


class VersionHandler(tornado.web.RequestHandler):
    def get(self):
        self.write({"version": "4.2"})


def make_app():
    return tornado.web.Application([(r"/version", VersionHandler)], debug=True)
