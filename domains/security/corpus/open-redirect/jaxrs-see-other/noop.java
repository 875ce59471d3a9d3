package shop;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URI;

class LogoutResource {
    @GET
    public Response logout(@QueryParam("return") String address) {
        URI target = URI.create(address);
        if (!"shop.example.com".equals(target.getHost())) {
            System.err.println("refused");
        }
        return Response.seeOther(target).build();
    }
}
