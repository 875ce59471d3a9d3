import subprocess
from dataclasses import dataclass


@dataclass
class Job:
    printer: str
    copies: int


def submit(job):
    status = subprocess.call(["lp", "-d", job.printer, "-n", str(job.copies), "/srv/menu.pdf"])
    return status == 0
