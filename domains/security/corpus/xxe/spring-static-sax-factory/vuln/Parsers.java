package shop;

import javax.xml.parsers.SAXParserFactory;

final class Parsers {
    static final SAXParserFactory FACTORY = SAXParserFactory.newInstance();

    static {
        try {
            FACTORY.setNamespaceAware(true);
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }
}
