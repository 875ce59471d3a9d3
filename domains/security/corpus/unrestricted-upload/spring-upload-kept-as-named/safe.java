import java.io.File;
import java.util.UUID;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.multipart.MultipartFile;

@RestController
class Media {
    @PostMapping("/media")
    void add(@RequestParam("file") MultipartFile upload) throws Exception {
        upload.transferTo(new File("static", UUID.randomUUID() + ".dat"));
    }
}
