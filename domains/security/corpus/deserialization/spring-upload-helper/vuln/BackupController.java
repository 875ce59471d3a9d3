package shop;

import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
class BackupController {
    @PostMapping("/restore")
    void restore(@RequestParam MultipartFile backup) throws Exception {
        Backups.read(backup.getBytes());
    }
}
