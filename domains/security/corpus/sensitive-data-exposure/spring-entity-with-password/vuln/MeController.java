package shop;

import java.security.Principal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class MeController {
    private AccountRepository accounts;

    @GetMapping("/me")
    Account me(Principal principal) {
        return accounts.findByEmail(principal.getName()).orElseThrow();
    }
}
