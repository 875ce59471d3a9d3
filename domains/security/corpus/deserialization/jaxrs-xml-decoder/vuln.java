package shop;

import jakarta.ws.rs.POST;
import java.beans.XMLDecoder;
import java.io.IOException;
import java.io.InputStream;

class LayoutResource {
    @POST
    public Object load(InputStream body) throws IOException {
        return new XMLDecoder(body).readObject();
    }
}
