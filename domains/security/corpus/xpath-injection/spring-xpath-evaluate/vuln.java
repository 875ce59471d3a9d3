package shop;

import java.util.List;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.w3c.dom.Document;

@RestController
class BranchController {
    private Document branches;

    @GetMapping("/branches")
    List<String> phone(@RequestParam String city) throws Exception {
        XPath xpath = XPathFactory.newInstance().newXPath();
        return List.of(xpath.evaluate("//branch[@city='" + city + "']/phone", branches));
    }
}
