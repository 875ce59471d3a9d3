import jinja2


class Mailer:
    def __init__(self):
        self.environment = jinja2.Environment(autoescape=True)

    def compose(self, greeting):
        template = self.environment.from_string("{{ greeting }}, {{ name }}!")
        return template.render(name="Ada", greeting=greeting)
