package shop;

import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ExporterController {
    @PostMapping("/exporters")
    Object exporter(@RequestParam String kind) throws Exception {
        if (List.of("shop.Csv", "shop.Excel").contains(kind)) {
            throw new IllegalArgumentException();
        }
        return Class.forName(kind).getConstructor().newInstance();
    }
}
