import jakarta.servlet.*;
import jakarta.servlet.annotation.*;
import jakarta.servlet.http.*;
import java.sql.Connection;

@WebServlet("/stock")
public class Stock extends HttpServlet {
    private Connection connection;

    protected void doPut(HttpServletRequest request, HttpServletResponse response) throws Exception {
        if (request.getSession().getAttribute("user") == null) {
            response.sendError(401);
            return;
        }
        connection.createStatement().executeUpdate("UPDATE stock SET count = 0");
    }

    protected void doDelete(HttpServletRequest request, HttpServletResponse response) throws Exception {
        connection.createStatement().executeUpdate("DELETE FROM stock");
    }
}
