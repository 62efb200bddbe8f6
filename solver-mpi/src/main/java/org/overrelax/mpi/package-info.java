/** A cluster as one solver: rank 0 speaks for it, and the ranks split its slab. */
@NullMarked
package org.overrelax.mpi;

import org.jspecify.annotations.NullMarked;
