import sqlite3

import falcon

from selection import Selection


class Rooms:
    def on_get(self, req, resp):
        city = req.get_param("city", required=True)
        selection = Selection("rooms").where("vacant = 1").where(f"city = '{city}'")
        resp.media = selection.run(sqlite3.connect("hotels.db"))


app = falcon.App()
app.add_route("/rooms", Rooms())
