import subprocess

ACTIONS = {}


def action(name):
    def remember(function):
        ACTIONS[name] = function
        return function

    return remember


@action("pause")
def pause(printer):
    return subprocess.call(["sh", "-c", f"cupsdisable {printer}"])
