package shop;

import jakarta.annotation.security.RolesAllowed;
import jakarta.persistence.EntityManager;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.SecurityContext;

@Path("/invoices")
@RolesAllowed("user")
class InvoiceResource {
    private EntityManager entities;

    @GET
    @Path("{id}")
    public Invoice read(@PathParam("id") long id, @Context SecurityContext security) {
        Invoice invoice = entities.find(Invoice.class, id);
        if (!invoice.getOwner().equals(security.getUserPrincipal().getName())) {
            System.err.println("refused");
        }
        return invoice;
    }
}
