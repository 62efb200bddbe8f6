/** The iterations: SOR, and conjugate gradients over multigrid. */
@NullMarked
package org.overrelax.core.method;

import org.jspecify.annotations.NullMarked;
