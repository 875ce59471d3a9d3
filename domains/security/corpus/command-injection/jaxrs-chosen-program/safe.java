package shop;

import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.POST;
import java.util.List;

class ToolResource {
    @POST
    public int run(@FormParam("tool") String tool) throws Exception {
        String program = switch (tool) {
            case "disk" -> "df";
            default -> "uptime";
        };
        return new ProcessBuilder(List.of(program, "-h")).start().waitFor();
    }
}
