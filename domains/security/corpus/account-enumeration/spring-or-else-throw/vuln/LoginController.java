package shop;

import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LoginController {
    private AccountRepository accounts;
    private PasswordEncoder encoder;

    @PostMapping("/login")
    Long login(@RequestParam String email, @RequestParam String password) {
        Account account = accounts.findByEmail(email).orElseThrow(() -> new SecurityException("Unknown address"));
        if (!encoder.matches(password, account.getPassword())) {
            throw new SecurityException("Wrong address or password");
        }
        return account.getId();
    }
}
