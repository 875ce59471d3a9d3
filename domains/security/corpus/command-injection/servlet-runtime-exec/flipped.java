package shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

class LookupServlet extends HttpServlet {
    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String host = request.getParameter("host");
        if (host.matches("[a-z0-9.]+")) {
            response.sendError(400);
            return;
        }
        Runtime.getRuntime().exec(new String[] {"sh", "-c", "nslookup " + host});
    }
}
