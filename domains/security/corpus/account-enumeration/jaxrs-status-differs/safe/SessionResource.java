package shop;

import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.mindrot.jbcrypt.BCrypt;

@Path("/sessions")
class SessionResource {
    private AccountRepository accounts;

    @POST
    public Response open(@FormParam("username") String username, @FormParam("password") String password) {
        Account account = accounts.findByUsername(username);
        if (account == null) {
            return Response.status(401).build();
        }
        if (!BCrypt.checkpw(password, account.getPassword())) {
            return Response.status(401).build();
        }
        return Response.ok().build();
    }
}
