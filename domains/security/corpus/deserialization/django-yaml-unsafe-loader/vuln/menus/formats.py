import yaml


def read_menu(stream):
    document = yaml.load(stream, Loader=yaml.UnsafeLoader)
    return document["dishes"]
