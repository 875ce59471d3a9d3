import subprocess

import falcon


class Checks:
    def on_post(self, req, resp):
        checker = req.get_media()["checker"]
        result = subprocess.run([checker, "/srv/uploads/submission.py"], capture_output=True)
        resp.media = {"passed": result.returncode == 0}


app = falcon.App()
app.add_route("/checks", Checks())
