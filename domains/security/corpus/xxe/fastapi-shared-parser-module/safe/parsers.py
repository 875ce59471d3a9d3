from lxml.etree import XMLParser

INVOICE_PARSER = XMLParser(remove_blank_text=True, resolve_entities=False)
