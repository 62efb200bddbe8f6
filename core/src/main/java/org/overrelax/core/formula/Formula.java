package org.overrelax.core.formula;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;

/** Turns a formula's text into what it stands for, or throws BadInputException. */
public final class Formula {
  private Formula() {}

  /** A formula without variables. */
  public static double number(String text) {
    return evaluate(Parser.parse(text, Map.of()), 0);
  }

  /** A formula in one variable. */
  public static DoubleUnaryOperator function(String text, String variable) {
    List<Step> steps = Parser.parse(text, Map.of(variable, 0));
    return value -> evaluate(steps, value);
  }

  /** A formula in the coordinates, taken at the centres of cells. */
  public static Field inCells(String text, Grid grid) {
    return field(text, grid, (axis, cell) -> grid.axis(axis).centre(cell));
  }

  /** A formula in the coordinates, taken on a side itself. */
  public static Field onFace(String text, Grid grid, Face face) {
    double surface = grid.axis(face.axis()).face(face.upper() ? grid.cells(face.axis()) : 0);
    return field(
        text, grid, (axis, cell) -> axis == face.axis() ? surface : grid.axis(axis).centre(cell));
  }

  private static Field field(String text, Grid grid, FormulaField.Coordinates coordinates) {
    var names = new HashMap<String, Integer>();
    for (int axis = 0; axis < grid.dimensions(); axis++) {
      names.put("xyz".substring(axis, axis + 1), axis);
      names.put(grid.axisName(axis), axis);
    }
    List<Step> steps = Parser.parse(text, names);
    return steps.getLast().variables() == 0
        ? new Field.Constant(evaluate(steps, 0))
        : new FormulaField(steps, coordinates, grid.cells(0));
  }

  private static double evaluate(List<Step> steps, double variable) {
    double[] values = new double[steps.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          switch (steps.get(i)) {
            case Step.Literal(double value) -> value;
            case Step.Variable _ -> variable;
            case Step.Call call ->
                call.operation().apply(values[call.a()], values[call.b()], values[call.c()]);
          };
    }
    return values[values.length - 1];
  }
}
