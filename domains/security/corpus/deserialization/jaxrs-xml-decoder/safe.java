package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.ws.rs.POST;
import java.io.IOException;
import java.io.InputStream;

class LayoutResource {
    @POST
    public Object load(InputStream body) throws IOException {
        return new ObjectMapper().readTree(body);
    }
}
