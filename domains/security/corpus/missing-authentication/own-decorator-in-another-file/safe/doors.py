import functools

from flask import abort, session


def members(view):
    @functools.wraps(view)
    def inner(*args, **kwargs):
        if "user_id" not in session:
            abort(401)
        return view(*args, **kwargs)

    return inner
