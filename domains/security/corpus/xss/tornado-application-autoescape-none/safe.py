import tornado.web


class HomeHandler(tornado.web.RequestHandler):
    def get(self):
        self.render("home.html", title="Timetable")


def make_app():
    routes = [(r"/", HomeHandler)]
    return tornado.web.Application(routes, template_path="templates", autoescape="xhtml_escape")
