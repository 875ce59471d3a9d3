from flask import Flask, request
from lxml import etree

app = Flask(__name__)
catalogue = etree.parse("catalogue.xml")


@app.get("/books")
def books():
    author = request.args["author"]
    titles = catalogue.xpath(f"//book[author='{author}']/title/text()")
    return {"titles": titles}
