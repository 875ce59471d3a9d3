package shop;

import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
class GalleryController {
    @PostMapping("/gallery")
    void upload(@RequestParam("pictures") List<MultipartFile> pictures) throws IOException {
        for (MultipartFile picture : pictures) {
            try (FileOutputStream out = new FileOutputStream("/srv/www/" + FilenameUtils.getName(picture.getOriginalFilename()))) {
                out.write(picture.getBytes());
            }
        }
    }
}
