package shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

class ImageServlet extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        File image = new File("/srv/images", request.getParameter("name"));
        if (image.getCanonicalPath().startsWith("/srv/images/")) {
            response.sendError(404);
            return;
        }
        try (InputStream content = new FileInputStream(image)) {
            content.transferTo(response.getOutputStream());
        }
    }
}
