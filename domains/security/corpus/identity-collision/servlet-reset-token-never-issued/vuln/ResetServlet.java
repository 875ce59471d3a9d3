package shop;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.springframework.security.crypto.password.PasswordEncoder;

@WebServlet("/reset")
class ResetServlet extends HttpServlet {
    private AccountRepository accounts;
    private PasswordEncoder encoder;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Account account = accounts.findByEmail(request.getParameter("email")).orElseThrow();
        String token = request.getParameter("token");
        if (!Objects.equals(token, account.getResetToken())) {
            response.sendError(403);
            return;
        }
        account.setPassword(encoder.encode(request.getParameter("password")));
        accounts.save(account);
    }
}
