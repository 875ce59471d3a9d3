package shop;

import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SignUpController {
    private AccountRepository accounts;
    private PasswordEncoder encoder;

    @PostMapping("/register")
    void register(@RequestParam String email, @RequestParam String password) {
        Account account = new Account();
        account.setEmail(email);
        account.setPassword(encoder.encode(password));
        accounts.save(account);
    }
}
