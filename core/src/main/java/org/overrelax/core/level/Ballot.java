package org.overrelax.core.level;

/** One plane's contribution to a {@link Profile}. The cells of a block vote together. */
final class Ballot {
  /** With this share of their links in one direction, cells will merge in no other. */
  private static final double LOPSIDED = 0.85;

  /** By direction and block: the sum of the links east, north or up. */
  final double[][] links;

  /** By block: how many of its cells are unknowns. */
  final double[] cells;

  private final Profile profile;

  Ballot(Shape shape, Profile profile) {
    this.profile = profile;
    links = new double[3][shape.blocks()];
    cells = new double[shape.blocks()];
  }

  void cast(Plane.Sparse sparse) {
    double nodes = sparse.homes.length;
    double lopsided = 0;
    double[] conductances = new double[3];
    double[] votes = new double[3];
    for (int block = 0; block < cells.length; block++) {
      double all = links[0][block] + links[1][block] + links[2][block];
      nodes += cells[block];
      for (int direction = 0; direction < 3 && all > 0; direction++) {
        conductances[direction] += links[direction][block];
        votes[direction] += links[direction][block] / all * cells[block];
        lopsided += links[direction][block] > LOPSIDED * all ? cells[block] : 0;
      }
    }
    profile.add(nodes, sparse.nodes.length, lopsided, conductances, votes);
  }
}
