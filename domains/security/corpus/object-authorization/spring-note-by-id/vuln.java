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
@PreAuthorize("isAuthenticated()")
class NotesController {
    private NoteRepository notes;

    @GetMapping("/notes/{id}")
    Note show(@PathVariable Long id, Principal principal) {
        return notes.findById(id).orElseThrow();
    }
}
