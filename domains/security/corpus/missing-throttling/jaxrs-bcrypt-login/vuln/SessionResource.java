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
    public Response open(@FormParam("email") String email, @FormParam("password") String password) {
        Account account = accounts.findByEmail(email).orElseThrow();
        if (!BCrypt.checkpw(password, account.getPassword())) {
            return Response.status(Response.Status.UNAUTHORIZED).build();
        }
        return Response.ok().build();
    }
}
