package shop;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import org.owasp.encoder.Encode;

class TagResource {
    @GET
    @Produces("text/html")
    public String tags(@QueryParam("tag") List<String> tags) {
        StringBuilder page = new StringBuilder("<ul>");
        for (String tag : tags) {
            page.append("<li>").append(Encode.forHtml(tag)).append("</li>");
        }
        return page.append("</ul>").toString();
    }
}
