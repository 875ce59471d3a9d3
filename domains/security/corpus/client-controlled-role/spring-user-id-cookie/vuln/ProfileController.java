package shop;

import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ProfileController {
    private AccountRepository accounts;

    @GetMapping("/profile")
    String email(@CookieValue("userId") Long userId) {
        return accounts.findById(userId).orElseThrow().getEmail();
    }
}
