package shop;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.mindrot.jbcrypt.BCrypt;

@WebServlet("/register")
class RegisterServlet extends HttpServlet {
    private Connection connection;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO users (username, password) VALUES (?, ?)")) {
            insert.setString(1, request.getParameter("username"));
            insert.setString(2, BCrypt.hashpw(request.getParameter("password"), BCrypt.gensalt()));
            insert.executeUpdate();
        } catch (SQLException failure) {
            throw new ServletException(failure);
        }
    }
}
