import os

import cherrypy
from cherrypy.lib.static import serve_file


class Manuals:
    @cherrypy.expose
    def download(self, name):
        return serve_file(os.path.join("/srv/manuals", os.path.basename(name)))
