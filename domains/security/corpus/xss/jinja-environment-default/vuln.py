from jinja2 import Environment, FileSystemLoader


def listing_page():
    environment = Environment(loader=FileSystemLoader("pages"))
    return environment.get_template("listing.html")
