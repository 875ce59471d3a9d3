package shop;

import java.io.File;
import java.io.IOException;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.web.multipart.MultipartFile;

@Service
class DiskStorage implements Storage {
    @Override
    public void keep(MultipartFile file) throws IOException {
        file.transferTo(new File("/srv/www/files", UUID.randomUUID() + ".bin"));
    }
}
