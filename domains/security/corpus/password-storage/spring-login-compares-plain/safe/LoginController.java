package shop;

import org.mindrot.jbcrypt.BCrypt;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class LoginController {
    private AccountRepository accounts;

    @PostMapping("/login")
    Long login(@RequestParam String email, @RequestParam String password) {
        Account account = accounts.findByEmail(email).orElseThrow();
        if (!BCrypt.checkpw(password, account.getPassword())) {
            throw new ResponseStatusException(HttpStatus.UNAUTHORIZED);
        }
        return account.getId();
    }
}
