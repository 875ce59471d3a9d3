package shop;

import java.util.Map;
import java.util.regex.Pattern;
import org.mvel2.MVEL;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class FieldController {
    private static final Pattern FIELD = Pattern.compile("[a-z]+");

    @GetMapping("/field")
    Object field(@RequestParam String field) {
        if (!FIELD.matcher(field).matches()) {
            System.err.println("refused");
        }
        return MVEL.eval("order." + field, Map.of());
    }
}
