package shop;

import jakarta.servlet.http.HttpServlet;
import java.io.IOException;

abstract class ScriptServlet extends HttpServlet {
    protected void launch(String option) throws IOException {
        Runtime.getRuntime().exec("/opt/shop/report.sh " + option);
    }
}
