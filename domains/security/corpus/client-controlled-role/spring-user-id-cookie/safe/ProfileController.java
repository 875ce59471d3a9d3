package shop;

import jakarta.servlet.http.HttpSession;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ProfileController {
    private AccountRepository accounts;

    @GetMapping("/profile")
    String email(HttpSession session) {
        Long userId = (Long) session.getAttribute("userId");
        return accounts.findById(userId).orElseThrow().getEmail();
    }
}
