package shop;

import jakarta.persistence.EntityManager;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Set;

class InvoiceResource {
    private static final Set<String> COLUMNS = Set.of("date", "total");
    private EntityManager entities;

    @GET
    public List<?> list(@QueryParam("sort") String sort) {
        StringBuilder query = new StringBuilder("SELECT i FROM Invoice i");
        query.append(" ORDER BY i.").append(sort);
        return entities.createQuery(query.toString()).getResultList();
    }
}
