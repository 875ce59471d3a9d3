package shop;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

@WebServlet("/login")
class LoginServlet extends HttpServlet {
    private io.github.bucket4j.Bucket bucket;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        if (!bucket.tryConsume(1)) {
            response.sendError(429);
            return;
        }
        request.login(request.getParameter("username"), request.getParameter("password"));
        response.sendRedirect("/home");
    }
}
