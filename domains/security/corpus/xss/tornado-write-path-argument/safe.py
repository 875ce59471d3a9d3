import tornado.web
from tornado.escape import xhtml_escape


class TagHandler(tornado.web.RequestHandler):
    def get(self, tag):
        title = xhtml_escape(tag.title())
        self.write("<h1>Recipes tagged %s</h1>" % title)


application = tornado.web.Application([(r"/tags/(.+)", TagHandler)])
