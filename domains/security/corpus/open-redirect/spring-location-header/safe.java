package shop;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ShortLinkController {
    @GetMapping("/go")
    ResponseEntity<Void> go(@RequestParam String target) {
        HttpHeaders headers = new HttpHeaders();
        headers.add("Location", "/confirm?target=" + URLEncoder.encode(target, StandardCharsets.UTF_8));
        return new ResponseEntity<>(headers, HttpStatus.FOUND);
    }
}
