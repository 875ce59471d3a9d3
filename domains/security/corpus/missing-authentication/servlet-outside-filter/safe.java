import jakarta.servlet.*;
import jakarta.servlet.annotation.*;
import jakarta.servlet.http.*;
import java.sql.Connection;

@WebFilter("/office/*")
class Doorman implements Filter {
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) throws Exception {
        if (((HttpServletRequest) request).getUserPrincipal() == null) {
            ((HttpServletResponse) response).sendError(401);
            return;
        }
        chain.doFilter(request, response);
    }
}

@WebServlet("/office/reset")
class Reset extends HttpServlet {
    private Connection connection;

    protected void doPut(HttpServletRequest request, HttpServletResponse response) throws Exception {
        connection.createStatement().executeUpdate("UPDATE stock SET count = 0");
    }
}

@WebServlet("/office/wipe")
class Wipe extends HttpServlet {
    private Connection connection;

    protected void doDelete(HttpServletRequest request, HttpServletResponse response) throws Exception {
        connection.createStatement().executeUpdate("DELETE FROM stock");
    }
}
