package shop;

import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;

@RestController
class RateController {
    private final RestClient client = RestClient.create();

    @GetMapping("/rates")
    Map<?, ?> rates(@RequestParam String feed) {
        return client.get().uri("https://rates.example.com/{feed}", feed).retrieve().body(Map.class);
    }
}
