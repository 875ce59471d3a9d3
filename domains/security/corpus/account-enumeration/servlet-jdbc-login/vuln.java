package shop;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.mindrot.jbcrypt.BCrypt;

@WebServlet("/login")
class LoginServlet extends HttpServlet {
    private Connection connection;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws ServletException, IOException {
        try (PreparedStatement query = connection.prepareStatement("SELECT password FROM users WHERE username = ?")) {
            query.setString(1, request.getParameter("username"));
            ResultSet row = query.executeQuery();
            if (!row.next()) {
                response.sendError(401, "No such user");
            } else if (!BCrypt.checkpw(request.getParameter("password"), row.getString("password"))) {
                response.sendError(401, "Login failed");
            }
        } catch (SQLException failure) {
            throw new ServletException(failure);
        }
    }
}
