import shlex
import subprocess

from pyramid.view import view_config


@view_config(route_name="banner", request_method="POST", renderer="json")
def banner(request):
    caption = shlex.quote(request.params["caption"])
    command = f'figlet -- "{caption}" > /srv/signage/banner.txt'
    subprocess.check_call(command, shell=True)
    return {"updated": True}
