package shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

record Export(@jakarta.validation.constraints.Pattern(regexp = "[a-z0-9-]+") String name) {
}

@RestController
class ExportController {
    @PostMapping("/exports")
    byte[] read(@RequestBody Export export) throws IOException {
        return Files.readAllBytes(Path.of("/srv/exports", export.name()));
    }
}
