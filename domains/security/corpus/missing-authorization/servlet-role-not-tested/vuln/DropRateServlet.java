package shop;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.jdbc.core.JdbcTemplate;

@WebServlet(urlPatterns = {"/admin/drop-rate"})
class DropRateServlet extends HttpServlet {
    private JdbcTemplate jdbc;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getUserPrincipal() == null) {
            response.sendError(HttpServletResponse.SC_FORBIDDEN);
            return;
        }
        jdbc.update("DELETE FROM rates WHERE id = ?", request.getParameter("id"));
    }
}
