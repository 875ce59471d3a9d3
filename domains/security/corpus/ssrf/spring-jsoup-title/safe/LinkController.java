package shop;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LinkController {
    private final Previews previews = new Previews();

    @PostMapping("/links")
    List<String> add(@RequestBody Map<String, String> body) throws IOException {
        String link = body.get("link");
        if (!link.startsWith("https://blog.example.com/")) {
            return List.of();
        }
        return List.of(previews.title(link));
    }
}
