package shop;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.jdbc.core.JdbcTemplate;

@WebServlet("/prices")
class PriceServlet extends HttpServlet {
    private JdbcTemplate jdbc;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (!request.isUserInRole("admin")) {
            response.sendError(403);
            return;
        }
        jdbc.update("UPDATE prices SET cents = ? WHERE id = ?", request.getParameter("cents"), request.getParameter("id"));
    }
}
