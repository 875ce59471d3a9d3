package shop;

import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.POST;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

class ProbeResource {
    @POST
    public int probe(@FormParam("shop") String shop) throws Exception {
        URI address = URI.create("https://example.com/health/" + shop);
        HttpRequest probe = HttpRequest.newBuilder().uri(address).build();
        return HttpClient.newHttpClient().send(probe, HttpResponse.BodyHandlers.discarding()).statusCode();
    }
}
