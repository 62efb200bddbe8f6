package org.overrelax.core.read;

import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/** An array from a file. */
public record Dataset(int dimensions, Box shape, Field values) {}
