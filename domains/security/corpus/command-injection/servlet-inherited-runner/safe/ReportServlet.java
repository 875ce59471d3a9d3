package shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

class ReportServlet extends ScriptServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        launch("--year=" + Integer.parseInt(request.getHeader("X-Year")));
    }
}
