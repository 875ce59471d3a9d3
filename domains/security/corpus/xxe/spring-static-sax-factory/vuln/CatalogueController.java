package shop;

import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;
import org.xml.sax.helpers.DefaultHandler;

@RestController
class CatalogueController {
    @PostMapping("/catalogue")
    void load(@RequestParam MultipartFile upload) throws Exception {
        Parsers.FACTORY.newSAXParser().parse(upload.getInputStream(), new DefaultHandler());
    }
}
