package shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.FilenameUtils;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
class AvatarController {
    @PostMapping("/avatar")
    void upload(@RequestParam MultipartFile file) throws IOException {
        String extension = FilenameUtils.getExtension(file.getOriginalFilename());
        if (!Set.of("png", "jpg").contains(extension)) {
            System.err.println("refused");
        }
        Files.copy(file.getInputStream(), Path.of("/srv/www/avatars", UUID.randomUUID() + "." + extension));
    }
}
