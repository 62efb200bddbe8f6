package org.overrelax.server.relay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Tally;
import org.overrelax.server.relay.StatusMatrix.Flips;
import org.overrelax.server.relay.StatusMatrix.Upload;

/** What the two structures do for one caller at a time. */
class LockedStructuresTest {
  private final StatusMatrix<String> matrix = new StatusMatrix<>(2);
  private final ResidualArray residuals = new ResidualArray(2);

  @Test
  void anEarlyFileWaitsUntilTheLastIsConfirmed() {
    matrix.confirm(1, 1);
    assertEquals(Upload.RECEIVED, matrix.upload(0, 1, 1, "first"));
    assertEquals(Upload.PARKED, matrix.upload(0, 1, 2, "second"));
    assertEquals(Map.of(0, "first"), matrix.downloads(1));
    assertEquals(new Flips<>(List.of("first"), List.of("second")), matrix.confirm(1, 2));
    assertEquals(Map.of(0, "second"), matrix.downloads(1));
  }

  @Test
  void repeatsChangeNothing() {
    matrix.confirm(1, 1);
    matrix.upload(0, 1, 1, "first");
    assertEquals(Upload.DROPPED, matrix.upload(0, 1, 1, "again"));
    assertEquals(new Flips<>(List.of(), List.of()), matrix.confirm(1, 1));
    assertEquals(Map.of(0, "first"), matrix.downloads(1));
    matrix.confirm(1, 2);
    assertEquals(Upload.DROPPED, matrix.upload(0, 1, 1, "stale"));
    assertEquals(Map.of(), matrix.downloads(1));
  }

  @Test
  void aRoundThatCannotHaveBegunIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> matrix.upload(0, 1, 2, "early"));
    assertThrows(IllegalArgumentException.class, () -> matrix.confirm(1, 2));
    assertThrows(IllegalArgumentException.class, () -> residuals.enter(0, 2, tally(1)));
  }

  @Test
  void closingGivesUpEveryFile() {
    matrix.confirm(1, 1);
    matrix.upload(0, 1, 1, "received");
    matrix.upload(1, 0, 1, "parked");
    assertEquals(Set.of("received", "parked"), Set.copyOf(matrix.close()));
    assertEquals(Upload.DROPPED, matrix.upload(0, 1, 2, "late"));
  }

  @Test
  void theLastArrivalCombinesEachTallyOnce() {
    assertEquals(Optional.empty(), residuals.enter(0, 1, tally(3)));
    assertEquals(Optional.empty(), residuals.enter(0, 1, tally(100)));
    Tally total = residuals.enter(1, 1, tally(2)).orElseThrow().tally();
    assertEquals(3, total.residual());
    assertEquals(5, total.sum(0));
    assertEquals(Optional.empty(), residuals.enter(1, 1, tally(2)));
    assertEquals(
        List.of(new ResidualArray.Entry(3, false), new ResidualArray.Entry(2, false)),
        residuals.entries());
  }

  static Tally tally(double value) {
    return new Tally(value, new double[0], List.of(ExactSum.of(value)));
  }
}
