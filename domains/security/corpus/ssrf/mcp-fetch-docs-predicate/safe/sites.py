from urllib.parse import urlparse

DOCUMENTATION_HOSTS = {"docs.example.com", "api.example.com"}


def is_documentation(url):
    parts = urlparse(url)
    return parts.scheme == "https" and parts.hostname in DOCUMENTATION_HOSTS
