package shop;

import java.io.IOException;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PrintController {
    @PostMapping("/print")
    void print(@RequestBody List<String> files) {
        files.stream().map(String::trim).forEach(this::spool);
    }

    private void spool(String file) {
        try {
            new ProcessBuilder().command("sh", "-c", "lp " + file).start();
        } catch (IOException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
