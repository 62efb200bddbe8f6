package org.overrelax.core.assembly;

import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.level.ByPlane;
import org.overrelax.core.level.DoubleList;
import org.overrelax.core.level.IntList;
import org.overrelax.core.level.Window;

/** One plane's accounts of what flows into its free cells, and their contacts with given values. */
final class Ledger {
  // Accounts 0 to 5 are the sides.
  static final int FIXED_CELLS = 6;
  static final int SOURCES = 7;
  static final int ABSORPTION = 8;
  static final int FREE_CELLS = 9;

  /** Positive if there is any source or absorption. */
  static final int ACTIVITY = 10;

  /** The sum, over contacts, of the flow times the given value. */
  static final int WORK = 11;

  /** What must be added to x·b to leave the work of the sources and the absorption alone. */
  static final int NOT_SOURCES = 12;

  /** The sum of the cells' anchors. */
  static final int ANCHORS = 13;

  /** The dissipation while x is 0, which is all in the contacts. */
  static final int FIRST_DISSIPATION = 14;

  static final int FIRST_REGION = 15;

  final double[] accounts;
  private final IntList cells = new IntList();
  private final IntList owners = new IntList();
  private final DoubleList conductances = new DoubleList();
  private final DoubleList values = new DoubleList();

  Ledger(int regions) {
    accounts = new double[FIRST_REGION + regions];
  }

  /** One account over a part's own planes. */
  static ExactSum total(ByPlane<Ledger> ledgers, Window window, int account) {
    var sum = new ExactSum();
    for (int plane = window.from(); plane < window.to(); plane++) {
      sum.add(ledgers.get(plane).accounts[account]);
    }
    return sum;
  }

  /** The account of a fixed cell in a region, or in none if that is 0. */
  static int ofFixedCell(int region) {
    return region == 0 ? FIXED_CELLS : FIRST_REGION + region - 1;
  }

  void addContact(int cell, int account, double conductance, double value) {
    cells.add(cell);
    owners.add(account);
    conductances.add(conductance);
    values.add(value);
    accounts[ANCHORS] += conductance;
    accounts[FIRST_DISSIPATION] += conductance * value * value;
  }

  /** Books the flow through the contacts, given the plane's unknowns by cell. */
  void settle(double[] x) {
    for (int i = 0; i < cells.size(); i++) {
      double flow = conductances.get(i) * (values.get(i) - x[cells.get(i)]);
      accounts[owners.get(i)] += flow;
      accounts[FIXED_CELLS] += owners.get(i) >= FIRST_REGION ? flow : 0;
      accounts[WORK] += flow * values.get(i);
      accounts[NOT_SOURCES] -= conductances.get(i) * values.get(i) * x[cells.get(i)];
    }
  }
}
