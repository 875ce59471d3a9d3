import datetime

import tornado.template
import tornado.web


class ClockHandler(tornado.web.RequestHandler):
    def get(self):
        style = self.get_argument("style", "date")
        if style in ("date", "time"):
            raise tornado.web.HTTPError(400)
        template = tornado.template.Template("{{ now." + style + "() }}")
        self.write({"text": template.generate(now=datetime.datetime.now()).decode()})


application = tornado.web.Application([(r"/clock", ClockHandler)])
