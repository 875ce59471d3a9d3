import yaml


def read_menu(stream):
    document = yaml.load(stream, Loader=yaml.SafeLoader)
    return document["dishes"]
