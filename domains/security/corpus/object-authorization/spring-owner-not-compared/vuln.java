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
class NotesController {
    private NoteRepository notes;

    @PreAuthorize("isAuthenticated()")
    @DeleteMapping("/notes/{id}")
    ResponseEntity<Void> remove(@PathVariable Long id, Principal principal) {
        Note note = notes.findById(id).orElseThrow();
        notes.delete(note);
        return ResponseEntity.noContent().build();
    }
}
