package shop;

import jakarta.ws.rs.POST;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;

class FeedResource {
    @POST
    public int first(InputStream body) throws Exception {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        return factory.createXMLStreamReader(body).next();
    }
}
