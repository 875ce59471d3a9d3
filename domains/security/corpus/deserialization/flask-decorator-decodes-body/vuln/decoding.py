import functools

from flask import request


def decoded_with(decoder):
    def decorate(view):
        @functools.wraps(view)
        def wrapper(*args, **kwargs):
            return view(decoder(request.get_data()), *args, **kwargs)

        return wrapper

    return decorate
