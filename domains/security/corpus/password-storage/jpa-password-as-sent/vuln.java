import jakarta.persistence.Entity;
import java.security.Principal;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.http.*;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.*;

@Entity
class Account {
    private String email;
    private String password;
}

interface AccountRepository extends JpaRepository<Account, Long> {}

@RestController
class Registration {
    private AccountRepository accounts;
    private PasswordEncoder hasher;

    @PostMapping("/register")
    void register(@RequestParam String email, @RequestParam String password) {
        Account account = new Account();
        account.setEmail(email);
        account.setPassword(password);
        accounts.save(account);
    }
}
