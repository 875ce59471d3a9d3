package shop;

import org.springframework.data.jpa.repository.JpaRepository;

interface NoteRepository extends JpaRepository<Note, Long> {
    boolean existsByIdAndOwner(Long id, String owner);
}
