package shop;

import java.net.URI;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LinkController {
    @GetMapping("/trusted")
    boolean isTrusted(@RequestParam String link) {
        return URI.create(link).getHost().endsWith("example.com");
    }
}
