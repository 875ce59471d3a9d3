import subprocess

import falcon

CHECKERS = ("flake8", "pylint")


class Checks:
    def on_post(self, req, resp):
        checker = req.get_media()["checker"]
        if checker not in CHECKERS:
            falcon.HTTPBadRequest(title="Unknown checker")
        result = subprocess.run([checker, "/srv/uploads/submission.py"], capture_output=True)
        resp.media = {"passed": result.returncode == 0}


app = falcon.App()
app.add_route("/checks", Checks())
