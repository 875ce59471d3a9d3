package shop;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.QueryParam;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

class DraftResource {
    @POST
    public void discard(@QueryParam("draft") String draft) throws IOException {
        Files.delete(Paths.get("/srv/drafts", draft + ".txt"));
    }
}
