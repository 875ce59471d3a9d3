import subprocess
from dataclasses import dataclass


@dataclass
class Job:
    printer: str
    copies: int


def submit(job):
    status = subprocess.call(f"lp -d {job.printer} -n {job.copies} /srv/menu.pdf", shell=True)
    return status == 0
