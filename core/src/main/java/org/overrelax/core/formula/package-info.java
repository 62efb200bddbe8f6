/** Arithmetic typed by users. It can run no code. */
@NullMarked
package org.overrelax.core.formula;

import org.jspecify.annotations.NullMarked;
