import json
import uuid
from http.server import ThreadingHTTPServer

from replies import ReplyingHandler


class JobHandler(ReplyingHandler):
    def do_POST(self):
        job = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.reply(202, {"X-Job-Id": str(uuid.UUID(job["id"])), "Content-Length": "0"})


ThreadingHTTPServer(("127.0.0.1", 8000), JobHandler).serve_forever()
