package shop;

import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class BasketController {
    @PostMapping("/basket")
    String add(@RequestParam String from) {
        return "redirect:" + from;
    }
}
