package shop;

import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RuleController {
    @GetMapping("/rules")
    Object test(@RequestParam String rule) {
        var context = new StandardEvaluationContext();
        return new SpelExpressionParser().parseExpression(rule).getValue(context);
    }
}
