package shop;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.ForbiddenException;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.SecurityContext;
import org.springframework.jdbc.core.JdbcTemplate;

@Path("/reports")
class ReportResource {
    private JdbcTemplate jdbc;

    @DELETE
    public void clear(@HeaderParam("X-Role") String role, @Context SecurityContext security) {
        if (!security.isUserInRole("admin")) {
            throw new ForbiddenException();
        }
        jdbc.update("DELETE FROM reports");
    }
}
