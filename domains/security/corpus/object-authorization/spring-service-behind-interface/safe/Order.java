package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import lombok.Data;

@Data
@Entity
class Order {
    @Id private Long id;
    private String owner;
    private String state;
}
