package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import lombok.Data;

@Data
@Entity
class Note {
    @Id private Long id;
    private String owner;
    private String text;
}
