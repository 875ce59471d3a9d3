package shop;

import java.security.Principal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AccountController {
    @GetMapping(path = "/account", produces = "application/javascript")
    String account(@RequestParam String callback, Principal principal) {
        String json = "{\"name\": \"" + principal.getName() + "\"}";
        return callback + "(" + json + ")";
    }
}
