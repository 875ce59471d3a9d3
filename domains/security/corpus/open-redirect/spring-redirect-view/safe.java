package shop;

import java.util.Set;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.view.RedirectView;

@Controller
class PartnerController {
    private static final Set<String> PARTNERS = Set.of("https://docs.example.com");

    @GetMapping("/leave")
    RedirectView leave(@RequestParam String to) {
        return new RedirectView(PARTNERS.contains(to) ? to : "/");
    }
}
