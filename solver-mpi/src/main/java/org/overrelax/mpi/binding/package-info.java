/** Every native call: to the site's MPI library, and to the C library around it. */
@NullMarked
package org.overrelax.mpi.binding;

import org.jspecify.annotations.NullMarked;
