package org.overrelax.core.formula;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Words;

/** Recursive descent, from the loosest operator to the tightest. Each rule returns its step. */
final class Parser {
  private static final int LONGEST = 10_000;
  private static final int DEEPEST = 100;
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?U)\\s*(([0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?|\\p{L}\\w*|\\*\\*|&&|\\|\\||[<>=!]=|\\S|$)");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d,\\d");
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "**", "^", "and", "&", "&&", "&", "or", "|", "||", "|", "not", "!", "ln", "log", "−", "-",
          "×", "*", "π", "pi");
  private static final Map<String, Double> CONSTANTS =
      Map.of("pi", Math.PI, "e", Math.E, "nan", Double.NaN);
  private static final Operation[] COMPARISONS = {
    Operation.LESS,
    Operation.AT_MOST,
    Operation.GREATER,
    Operation.AT_LEAST,
    Operation.EQUAL,
    Operation.UNEQUAL
  };

  private final Map<String, Integer> variables;
  private final String text;
  private final Matcher tokens;
  private final List<Step> steps = new ArrayList<>();
  private final Map<Step, Integer> places = new HashMap<>();
  private String token = "";
  private int depth;

  private Parser(String text, Map<String, Integer> variables) {
    this.variables = variables;
    this.text = text;
    tokens = TOKEN.matcher(text);
  }

  /** The steps in the order of evaluation, each distinct one once. The last is the result. */
  static List<Step> parse(String text, Map<String, Integer> variables) {
    if (text.length() > LONGEST) {
      throw new BadInputException(
          "the formula has %,d characters, and the limit is %,d".formatted(text.length(), LONGEST));
    }
    var parser = new Parser(text, variables);
    parser.advance();
    int result = parser.disjunction();
    parser.expect("", "an operator such as *");
    return List.copyOf(parser.steps.subList(0, result + 1));
  }

  private int disjunction() {
    return chain(() -> chain(this::negation, Operation.AND), Operation.OR);
  }

  private int negation() {
    return take(Operation.NOT).isPresent()
        ? call(Operation.NOT, nested(this::negation))
        : comparison();
  }

  /** As in mathematics, {@code 0 < x < 1} says two things. */
  private int comparison() {
    int left = sum();
    int result = left;
    boolean first = true;
    for (var next = take(COMPARISONS); next.isPresent(); next = take(COMPARISONS)) {
      int right = sum();
      int holds = call(next.get(), left, right);
      result = first ? holds : call(Operation.AND, result, holds);
      first = false;
      left = right;
    }
    return result;
  }

  private int sum() {
    return chain(
        () -> chain(this::signed, Operation.MULTIPLY, Operation.DIVIDE),
        Operation.ADD,
        Operation.SUBTRACT);
  }

  /** A power binds tighter than a sign on its left, and groups from the right. */
  private int signed() {
    var sign = take(Operation.NEGATE, Operation.ADD);
    if (sign.isPresent()) {
      int operand = nested(this::signed);
      return sign.get() == Operation.NEGATE ? call(Operation.NEGATE, operand) : operand;
    }
    int base = atom();
    return take(Operation.POWER).isPresent()
        ? call(Operation.POWER, base, nested(this::signed))
        : base;
  }

  private int atom() {
    String word = token;
    if (tokens.group(2) != null) {
      advance();
      return add(new Step.Literal(Double.parseDouble(word)));
    }
    if (word.isEmpty() || !Character.isLetter(word.charAt(0))) {
      expect("(", "a number, a name or (");
      int inner = nested(this::disjunction);
      expect(")", ")");
      return inner;
    }
    Integer variable = variables.get(word);
    Double constant = CONSTANTS.get(word);
    var function = Operation.function(word);
    if (variable == null && constant == null && function.isEmpty()) {
      var names = new TreeSet<>(variables.keySet());
      names.addAll(CONSTANTS.keySet());
      throw fault(
          "%s is unknown; the names here are %s, and the functions %s"
              .formatted(Words.quote(word), String.join(", ", names), Operation.functionNames()));
    }
    advance();
    return variable != null
        ? add(new Step.Variable(variable))
        : constant != null ? add(new Step.Literal(constant)) : arguments(function.orElseThrow());
  }

  private int arguments(Operation function) {
    int[] operands = new int[function.arity];
    String rule = " (" + function.symbol + " takes " + function.arity + " in brackets)";
    for (int i = 0; i < operands.length; i++) {
      expect(i == 0 ? "(" : ",", "an argument" + rule);
      operands[i] = nested(this::disjunction);
    }
    expect(")", ")" + rule);
    return call(function, operands);
  }

  private int chain(IntSupplier operand, Operation... operators) {
    int result = operand.getAsInt();
    for (var next = take(operators); next.isPresent(); next = take(operators)) {
      result = call(next.get(), result, operand.getAsInt());
    }
    return result;
  }

  private int nested(IntSupplier rule) {
    if (++depth > DEEPEST) {
      throw fault("it nests more than " + DEEPEST + " deep");
    }
    int result = rule.getAsInt();
    depth--;
    return result;
  }

  private int call(Operation operation, int... operands) {
    int used = 0;
    for (int operand : operands) {
      used |= steps.get(operand).variables();
    }
    return add(
        new Step.Call(
            operation,
            operands[0],
            operands[operands.length / 2],
            operands[operands.length - 1],
            used));
  }

  private int add(Step step) {
    return places.computeIfAbsent(
        step,
        _ -> {
          steps.add(step);
          return steps.size() - 1;
        });
  }

  private Optional<Operation> take(Operation... operators) {
    for (Operation operator : operators) {
      if (token.equals(operator.symbol)) {
        advance();
        return Optional.of(operator);
      }
    }
    return Optional.empty();
  }

  private void expect(String wanted, String description) {
    if (!token.equals(wanted)) {
      throw fault(
          "expected "
              + description
              + " but found "
              + (token.isEmpty() ? "the end" : Words.quote(token))
              + (isDecimalComma() ? "; decimals take a point" : ""));
    }
    advance();
  }

  private boolean isDecimalComma() {
    return token.equals(",")
        && DECIMAL_COMMA
            .matcher(text)
            .region(Math.max(0, tokens.start(1) - 1), text.length())
            .lookingAt();
  }

  private void advance() {
    String word = tokens.find() ? tokens.group(1).toLowerCase(Locale.ROOT) : "";
    token = SPELLINGS.getOrDefault(word, word);
  }

  private BadInputException fault(String message) {
    return new BadInputException(
        "at character " + (tokens.start(1) + 1) + " of the formula, " + message);
  }
}
