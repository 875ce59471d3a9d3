package shop;

import javax.xml.parsers.SAXParserFactory;

final class Parsers {
    static final SAXParserFactory FACTORY = SAXParserFactory.newInstance();

    static {
        try {
            FACTORY.setNamespaceAware(true);
            FACTORY.setFeature("http://xml.org/sax/features/external-general-entities", false);
            FACTORY.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }
}
