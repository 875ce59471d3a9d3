package shop;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.Part;
import java.io.IOException;
import org.apache.commons.io.FilenameUtils;

@WebServlet("/upload")
@MultipartConfig
class UploadServlet extends HttpServlet {
    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        Part part = request.getPart("picture");
        String name = FilenameUtils.getName(part.getSubmittedFileName());
        if (!name.endsWith(".png")) {
            response.sendError(400);
            return;
        }
        part.write("/srv/www/pictures/" + name);
    }
}
