package shop;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import org.springframework.jdbc.core.JdbcTemplate;

@WebServlet("/address")
class AddressServlet extends HttpServlet {
    private JdbcTemplate jdbc;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        HttpSession session = request.getSession();
        if (session.getAttribute("userId") == null) {
            response.sendError(401);
            return;
        }
        jdbc.update("UPDATE members SET street = ? WHERE id = ?", request.getParameter("street"), session.getAttribute("userId"));
    }
}
