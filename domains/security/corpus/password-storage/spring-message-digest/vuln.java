package shop;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SignUpController {
    private JdbcTemplate jdbc;

    @PostMapping("/register")
    void register(@RequestParam String username, @RequestParam String password) throws Exception {
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        String hash = HexFormat.of().formatHex(sha.digest(password.getBytes(StandardCharsets.UTF_8)));
        jdbc.update("INSERT INTO users (username, password) VALUES (?, ?)", username, hash);
    }
}
