package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import lombok.Data;

@Data
@Entity
class Customer {
    @Id private Long id;
    private String name;
    private String cardNumber;
}
