/** The {@code sor} command. */
@NullMarked
package org.overrelax.cli;

import org.jspecify.annotations.NullMarked;
