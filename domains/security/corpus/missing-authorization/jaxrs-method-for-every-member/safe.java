package shop;

import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import org.springframework.jdbc.core.JdbcTemplate;

@Path("/admin/products")
class ProductResource {
    private JdbcTemplate jdbc;

    @POST
    @RolesAllowed("admin")
    public void add(@FormParam("title") String title) {
        jdbc.update("INSERT INTO products (title) VALUES (?)", title);
    }

    @PUT
    @Path("{id}")
    @RolesAllowed("admin")
    public void rename(@PathParam("id") long id, @FormParam("title") String title) {
        jdbc.update("UPDATE products SET title = ? WHERE id = ?", title, id);
    }

    @DELETE
    @Path("{id}")
    @RolesAllowed("admin")
    public void remove(@PathParam("id") long id) {
        jdbc.update("DELETE FROM products WHERE id = ?", id);
    }
}
