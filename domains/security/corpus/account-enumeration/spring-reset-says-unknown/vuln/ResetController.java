package shop;

import java.util.Optional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ResetController {
    private AccountRepository accounts;

    @PostMapping("/forgot-password")
    String forgot(@RequestParam String email) {
        Optional<Account> account = accounts.findByEmail(email);
        if (account.isEmpty()) {
            return "No account has this address";
        }
        account.ifPresent(Mailer::sendLink);
        return "A link is on its way";
    }
}
