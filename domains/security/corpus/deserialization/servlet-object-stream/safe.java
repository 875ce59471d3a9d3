package shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;

class ImportServlet extends HttpServlet {
    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try (ObjectInputStream objects = new ObjectInputStream(request.getInputStream())) {
            objects.setObjectInputFilter(ObjectInputFilter.Config.createFilter("shop.Basket;!*"));
            objects.readObject();
        } catch (ClassNotFoundException failure) {
            response.sendError(400);
        }
    }
}
