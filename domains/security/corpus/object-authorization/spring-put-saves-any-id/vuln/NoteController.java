package shop;

import java.security.Principal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class NoteController {
    private NoteRepository notes;

    @PutMapping("/notes/{id}")
    void replace(@PathVariable Long id, @RequestBody Note note, Principal principal) {
        note.setId(id);
        notes.save(note);
    }
}
