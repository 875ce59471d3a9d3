package shop;

import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

record SignUp(String email, String password, String role) {
}

@RestController
class SignUpController {
    private AccountRepository accounts;
    private PasswordEncoder encoder;

    @PostMapping("/register")
    void register(@RequestBody SignUp form) {
        Account account = new Account();
        account.setEmail(form.email());
        account.setPassword(encoder.encode(form.password()));
        account.setRole("member");
        accounts.save(account);
    }
}
