package shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URL;
import java.util.List;

class AvatarServlet extends HttpServlet {
    private static final List<String> HOSTS = List.of("images.example.com");

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        URL address = new URL(request.getParameter("address"));
        if (!HOSTS.contains(address.getHost())) {
            System.err.println("refused");
        }
        address.openStream().transferTo(response.getOutputStream());
    }
}
