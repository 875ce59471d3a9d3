package shop;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

class OrderServlet extends HttpServlet {
    private DataSource source;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        String customer = request.getParameter("customer");
        try (Connection connection = source.getConnection()) {
            connection.createStatement().executeQuery("SELECT id FROM orders WHERE customer = '" + customer + "'");
        } catch (SQLException failure) {
            throw new ServletException(failure);
        }
    }
}
