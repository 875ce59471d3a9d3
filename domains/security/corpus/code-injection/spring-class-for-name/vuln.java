package shop;

import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ExporterController {
    @PostMapping("/exporters")
    Object exporter(@RequestParam String kind) throws Exception {
        return Class.forName(kind).getConstructor().newInstance();
    }
}
