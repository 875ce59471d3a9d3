package shop;

import java.security.Principal;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class DraftController {
    private JdbcTemplate jdbc;

    @GetMapping("/drafts/{id}/discard")
    String discard(@PathVariable long id, Principal principal) {
        jdbc.update("DELETE FROM drafts WHERE id = ? AND author = ?", id, principal.getName());
        return "redirect:/drafts";
    }
}
