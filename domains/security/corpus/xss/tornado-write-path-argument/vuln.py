import tornado.web


class TagHandler(tornado.web.RequestHandler):
    def get(self, tag):
        title = tag.title()
        self.write("<h1>Recipes tagged %s</h1>" % title)


application = tornado.web.Application([(r"/tags/(.+)", TagHandler)])
