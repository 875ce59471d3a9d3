from lxml import etree


class XmlStore:
    def __init__(self, location):
        self.tree = etree.parse(location)

    def select(self, expression, **variables):
        return self.tree.xpath(expression, **variables)


class PriceList(XmlStore):
    def __init__(self):
        super().__init__("prices.xml")

    def prices(self, article):
        return self.select("//article[@code=$code]/@retail", code=article)
