package shop;

import org.mindrot.jbcrypt.BCrypt;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SignUpController {
    private JdbcTemplate jdbc;

    @PostMapping("/register")
    void register(@RequestParam String username, @RequestParam String password) throws Exception {
        String hash = BCrypt.hashpw(password, BCrypt.gensalt());
        jdbc.update("INSERT INTO users (username, password) VALUES (?, ?)", username, hash);
    }
}
