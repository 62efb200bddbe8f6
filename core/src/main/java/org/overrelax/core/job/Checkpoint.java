package org.overrelax.core.job;

import com.google.common.primitives.ImmutableDoubleArray;

/**
 * A method's whole state. Any deal of slabs resumes from it to the same bits.
 *
 * @param scalars the same on every part
 * @param planes records of {@link Job#stateBytesPerPlane}, for the planes that a part owns
 */
public record Checkpoint(int iteration, ImmutableDoubleArray scalars, PlaneSource planes) {}
