import jakarta.persistence.Entity;
import java.security.Principal;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.http.*;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.*;

@Entity
class Note {
    private Long id;
    private String owner;

    String getOwner() {
        return owner;
    }
}

interface NoteRepository extends JpaRepository<Note, Long> {}

@RestController
@RequestMapping("/admin/notes")
class Office {
    private NoteRepository notes;

    @PreAuthorize("hasRole('ADMIN')")
    @PostMapping("/import")
    void bringIn(@RequestBody Note note) {
        notes.save(note);
    }

    @PreAuthorize("hasRole('ADMIN')")
    @DeleteMapping("/all")
    void clear() {
        notes.deleteAll();
    }
}
