import os
import urlparse
from BaseHTTPServer import BaseHTTPRequestHandler, HTTPServer


class QuotaHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = urlparse.parse_qs(urlparse.urlparse(self.path).query)
        try:
            account = query["account"][0]
        except KeyError, missing:
            print "request without an account"
            self.send_error(400)
            return
        status = os.popen("quota -q -u -- %s" % account).close()
        self.send_response(409 if status else 204)
        self.end_headers()


HTTPServer(("127.0.0.1", 8080), QuotaHandler).serve_forever()
