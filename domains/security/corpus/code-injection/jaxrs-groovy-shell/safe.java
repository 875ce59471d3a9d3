package shop;

import groovy.lang.GroovyShell;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.POST;
import java.util.Map;

class MacroResource {
    private static final Map<String, String> MACROS = Map.of("today", "new Date()", "zero", "0");

    @POST
    public Object run(@FormParam("macro") String macro) {
        return new GroovyShell().evaluate(MACROS.getOrDefault(macro, "null"));
    }
}
