import lxml.etree as xml_tree
import tornado.web

PROGRAMME = xml_tree.parse("programme.xml")


class TalkHandler(tornado.web.RequestHandler):
    def get(self):
        day = int(self.get_argument("day"))
        select = xml_tree.XPath("/programme/day[{}]/talk/@title".format(day))
        self.write({"talks": select(PROGRAMME)})


application = tornado.web.Application([(r"/talks", TalkHandler)])
