package shop;

import jakarta.persistence.EntityManager;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("/customers")
class CustomerResource {
    private EntityManager entities;

    @GET
    @Path("{id}")
    public Response read(@PathParam("id") long id) {
        Customer customer = entities.find(Customer.class, id);
        return Response.ok(customer.getName()).build();
    }
}
