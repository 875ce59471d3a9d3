package shop;

import java.io.IOException;
import java.util.Base64;
import org.apache.commons.lang3.SerializationUtils;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PreferenceController {
    @GetMapping("/preferences")
    Object preferences(@CookieValue("preferences") String stored) throws IOException {
        byte[] bytes = Base64.getDecoder().decode(stored);
        return SerializationUtils.deserialize(bytes);
    }
}
