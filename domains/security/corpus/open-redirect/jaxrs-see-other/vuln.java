package shop;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URI;

class LogoutResource {
    @GET
    public Response logout(@QueryParam("return") String address) {
        URI target = URI.create(address);
        return Response.seeOther(target).build();
    }
}
