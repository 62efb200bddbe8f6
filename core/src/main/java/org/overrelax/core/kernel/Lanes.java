package org.overrelax.core.kernel;

import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vectors that the kernels work in. No result depends on their width.
 *
 * <p>No kernel passes a vector to a helper: in a large method the compiler stops inlining, and each
 * vector then becomes an object, at a twentieth of the speed.
 */
final class Lanes {
  static final VectorSpecies<Double> S =
      DoubleVector.SPECIES_PREFERRED.length() > Stencil.BLOCK
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  static final int VECTOR_BYTES = S.vectorByteSize();
  static final ByteOrder O = ByteOrder.nativeOrder();

  private Lanes() {}
}
