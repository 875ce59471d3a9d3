import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

class Rules {
    SecurityFilterChain chain(HttpSecurity http) throws Exception {
        http.formLogin(Customizer.withDefaults());
        return http.authorizeHttpRequests(requests -> requests.anyRequest().authenticated()).build();
    }
}
