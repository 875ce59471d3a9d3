import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.*;
import org.springframework.jdbc.core.JdbcTemplate;

@Path("/rates")
public class Rates {
    private JdbcTemplate jdbc;

    @PUT
    @RolesAllowed("clerk")
    public void set(@QueryParam("rate") int rate) {
        jdbc.update("UPDATE rates SET rate = ?", rate);
    }

    @DELETE
    @Path("/all")
    public void clear() {
        jdbc.update("DELETE FROM rates");
    }
}
