package org.overrelax.core.formula;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;

class FormulaTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1 + 2 * 3; 7
          8 / 4 / 2; 1
          7 - 2 - 1; 4
          -2 ^ 2; -4
          2 ^ 3 ^ 2; 512
          2 ** -1; 0.5
          1.5E2 + .5; 150.5
          1 < 2 < 3; 1
          3 > 2 > 2; 0
          1 or 1 and 0; 1
          not 1 == 2; 1
          if(2 != 2, 1 / 0, 5); 5
          mod(-1, 3) + min(4, 5) + max(0, 1); 7
          hypot(3, 4) * sign(-2) + abs(-1); -4
          floor(1.5) + ceil(1.5) + sqrt(9); 6
          ln(e) + log(exp(2)) + log10(1000); 6
          SIN(π / 2) × cos(0) − tan(0); 1
          4 * atan2(1, 1) - 4 * atan(1) + asin(1) / acos(0); 1
          cosh(1) ^ 2 - sinh(1) ^ 2 + tanh(0); 1
          """)
  void followsTheRulesOfArithmetic(String text, double value) {
    assertEquals(value, Formula.number(text), 1e-14);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          ``; found the end
          1,5; decimals take a point
          (1 + 2; expected )
          2 pi; an operator such as *
          sin 1; sin takes 1
          min(1); min takes 2
          System.exit(1); 'system' is unknown
          """)
  void explainsAFault(String text, String words) {
    String message = assertThrows(BadInputException.class, () -> Formula.number(text)).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void takesOnlyACommaBetweenDigitsForADecimalOne() {
    var fault = assertThrows(BadInputException.class, () -> Formula.number("max(1, 2, 3)"));
    assertTrue(String.valueOf(fault.getMessage()).endsWith("found ','"));
  }

  @Test
  void hasLimitsOnLengthAndNesting() {
    assertEquals(5000, Formula.number("1+".repeat(4999) + "1"));
    assertEquals(1, Formula.number("(".repeat(100) + "1" + ")".repeat(100)));
    for (String text :
        List.of(
            "1+".repeat(5000) + "1",
            "(".repeat(101) + "1" + ")".repeat(101),
            "-".repeat(9000) + "1")) {
      assertThrows(BadInputException.class, () -> Formula.number(text));
    }
  }

  @Test
  void anyBoxInAnyOrderGetsTheValuesOfItsCells() {
    var grid =
        new Grid(
            List.of(Axis.uniform(0, 9, 1), Axis.uniform(1, 6, 2), Axis.uniform(0, 5, 1)), false);
    Field field = Formula.inCells("sin(x) * (y + 2) + y * z - sqrt(z)", grid);
    var random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      Box box =
          grid.box()
              .meet(
                  new Box(
                      random.nextInt(9),
                      random.nextInt(6),
                      random.nextInt(5),
                      random.nextInt(1, 9),
                      random.nextInt(1, 4),
                      random.nextInt(1, 4)));
      double[] values = field.values(box);
      for (int i = 0; i < values.length; i++) {
        int[] cell = box.cell(i);
        double y = 2 + 2 * cell[1];
        double z = cell[2] + 0.5;
        assertEquals(StrictMath.sin(cell[0] + 0.5) * (y + 2) + y * z - Math.sqrt(z), values[i]);
      }
    }
  }
}
