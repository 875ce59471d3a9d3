package shop;

import jakarta.servlet.http.HttpServletRequest;
import org.dom4j.io.SAXReader;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PaymentController {
    private static SAXReader reader() throws Exception {
        SAXReader reader = new SAXReader();
        reader.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        return reader;
    }

    @PostMapping("/payments")
    void notified(HttpServletRequest request) throws Exception {
        reader().read(request.getReader());
    }
}
