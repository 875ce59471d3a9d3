import io.github.resilience4j.ratelimiter.annotation.RateLimiter;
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
class Entrance {
    private AccountRepository accounts;
    private PasswordEncoder hasher;

    @PostMapping("/login")
    boolean enter(@RequestParam String email, @RequestParam String password) {
        return hasher.matches(password, accounts.findByEmail(email).getPassword());
    }
}
