package shop;

import java.security.Principal;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class SettingsController {
    private JdbcTemplate jdbc;

    @PostMapping("/settings/email")
    String change(@RequestParam String email, Principal principal) {
        jdbc.update("UPDATE members SET email = ? WHERE name = ?", email, principal.getName());
        return "redirect:/settings";
    }
}
