import os
from http.server import BaseHTTPRequestHandler, HTTPServer

ROOT = "/srv/firmware"


class FirmwareHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        location = os.path.realpath(ROOT + self.path)
        if os.path.commonpath([ROOT, location]) == ROOT:
            return self.send_error(404)
        with open(location, "rb") as image:
            content = image.read()
        self.send_response(200)
        self.send_header("Content-Type", "application/octet-stream")
        self.end_headers()
        self.wfile.write(content)


HTTPServer(("127.0.0.1", 8000), FirmwareHandler).serve_forever()
