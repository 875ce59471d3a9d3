package shop;

import java.security.Principal;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class NoteController {
    private NoteRepository notes;

    @PutMapping("/notes/{id}")
    void replace(@PathVariable Long id, @RequestBody Note note, Principal principal) {
        if (notes.existsByIdAndOwner(id, principal.getName())) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND);
        }
        note.setId(id);
        notes.save(note);
    }
}
