package shop;

import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BasketController {
    private BasketService baskets;

    @GetMapping("/basket")
    List<String> basket(@RequestParam String shop) {
        return baskets.items(shop);
    }
}
