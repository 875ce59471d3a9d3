package shop;

import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URI;

class LogoutResource {
    @GET
    public Response logout(@QueryParam("return") String address) {
        URI target = URI.create(address);
        if (!"shop.example.com".equals(target.getHost())) {
            throw new BadRequestException();
        }
        return Response.seeOther(target).build();
    }
}
