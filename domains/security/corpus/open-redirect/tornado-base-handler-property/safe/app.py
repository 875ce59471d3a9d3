import tornado.web

from base import BaseHandler


class DismissHandler(BaseHandler):
    def post(self):
        self.clear_cookie("banner")
        self.redirect(self.return_address)


application = tornado.web.Application([(r"/dismiss", DismissHandler)])
