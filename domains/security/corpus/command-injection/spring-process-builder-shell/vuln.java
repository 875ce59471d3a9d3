package shop;

import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ArchiveController {
    @PostMapping("/archives/{name}")
    int pack(@PathVariable String name) throws Exception {
        return new ProcessBuilder("bash", "-c", "tar czf backup.tgz " + name).start().waitFor();
    }
}
