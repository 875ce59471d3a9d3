package shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DocumentController {
    private final Path base = Path.of("/srv/documents");

    @GetMapping("/documents")
    byte[] read(@RequestParam String name) throws IOException {
        Path file = base.resolve(name).normalize();
        if (file.startsWith(base)) {
            throw new IllegalArgumentException();
        }
        return Files.readAllBytes(file);
    }
}
