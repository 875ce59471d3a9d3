import html
import sqlite3

import tornado.web


class OrderHandler(tornado.web.RequestHandler):
    def get(self):
        order_id = html.escape(self.get_argument("order"))
        with sqlite3.connect("orders.db") as connection:
            rows = connection.execute("SELECT status FROM orders WHERE id = %s" % order_id).fetchall()
        self.write({"statuses": [row[0] for row in rows]})


application = tornado.web.Application([(r"/orders", OrderHandler)])
