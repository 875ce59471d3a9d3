package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import lombok.Data;

@Data
@Entity
class Account {
    @Id private Long id;
    private String email;
    private String password;
    private String resetToken;
}
