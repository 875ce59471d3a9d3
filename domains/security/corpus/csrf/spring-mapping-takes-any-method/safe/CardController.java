package shop;

import java.security.Principal;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class CardController {
    private JdbcTemplate jdbc;

    @RequestMapping(path = "/cards/remove", method = org.springframework.web.bind.annotation.RequestMethod.POST)
    String remove(@RequestParam long id, Principal principal) {
        jdbc.update("DELETE FROM cards WHERE id = ? AND owner = ?", id, principal.getName());
        return "redirect:/cards";
    }
}
