package shop;

import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SignUpController {
    private AccountRepository accounts;

    @PostMapping("/register")
    void register(@RequestParam String email, @RequestParam String password) {
        Account account = new Account();
        account.setEmail(email);
        account.setPassword(password);
        accounts.save(account);
    }
}
