package shop;

import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestTemplate;

@RestController
class RateController {
    private final RestTemplate client = new RestTemplate();

    @GetMapping("/rates")
    Map<?, ?> rates(@RequestParam String source) {
        return client.getForObject("https://rates.example.com/{source}", Map.class, source);
    }
}
