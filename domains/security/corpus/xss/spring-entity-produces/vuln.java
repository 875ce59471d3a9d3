package shop;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ThemeController {
    @GetMapping(path = "/theme", produces = "text/html")
    ResponseEntity<String> theme(@CookieValue("theme") String theme) {
        return ResponseEntity.ok().body("Your theme is %s".formatted(theme));
    }
}
