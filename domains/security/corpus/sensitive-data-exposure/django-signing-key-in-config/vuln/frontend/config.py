from django.conf import settings


def for_browser():
    return {
        "language": settings.LANGUAGE_CODE,
        "time_zone": settings.TIME_ZONE,
        "key": settings.SECRET_KEY,
    }
