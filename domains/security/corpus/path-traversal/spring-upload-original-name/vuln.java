package shop;

import java.io.File;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
class UploadController {
    @PostMapping("/uploads")
    void store(@RequestParam MultipartFile upload) throws IOException {
        String name = upload.getOriginalFilename();
        upload.transferTo(new File("/srv/uploads", name));
    }
}
