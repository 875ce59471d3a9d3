package shop;

import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
class FileController {
    private Storage storage;

    @PostMapping("/files")
    void upload(@RequestParam("file") MultipartFile file) throws IOException {
        storage.keep(file);
    }
}
