package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import lombok.Data;

@Data
@Entity
class Invoice {
    @Id private Long id;
    private String owner;
    private long total;
}
