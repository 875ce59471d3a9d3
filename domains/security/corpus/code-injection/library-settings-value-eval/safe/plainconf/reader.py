from ast import literal_eval


def parse_settings(text):
    """Read lines of the form name = value into a dictionary."""
    settings = {}
    for line in text.splitlines():
        name, separator, value = line.partition("=")
        if separator:
            settings[name.strip()] = literal_eval(value.strip())
    return settings
