package shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

class Unpacker {
    static void unpack(ZipInputStream archive, Path destination) throws IOException {
        ZipEntry entry;
        while ((entry = archive.getNextEntry()) != null) {
            Path target = destination.resolve(entry.getName()).normalize();
            if (!target.startsWith(destination)) {
                throw new IOException("outside the destination");
            }
            Files.copy(archive, target);
        }
    }
}
