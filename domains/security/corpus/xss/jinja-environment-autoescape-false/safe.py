from jinja2 import Environment, FileSystemLoader


def build_environment():
    pages = Environment(loader=FileSystemLoader("pages"), autoescape=True)
    pages.globals["site_name"] = "Allotment Society"
    return pages


def render_page(values):
    return build_environment().get_template("page.html").render(values)
