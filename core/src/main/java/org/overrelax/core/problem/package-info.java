/** What a user asks: a grid, its fields and its sides. */
@NullMarked
package org.overrelax.core.problem;

import org.jspecify.annotations.NullMarked;
