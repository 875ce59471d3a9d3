package shop;

import java.security.Principal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AccountController {
    @org.springframework.web.bind.annotation.CrossOrigin(originPatterns = "*", allowCredentials = "true")
    @GetMapping("/account")
    Object account(Principal principal) {
        return principal.getName();
    }
}
