package org.overrelax.core.region;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.overrelax.core.problem.Field;

/**
 * A region as a user describes it.
 *
 * @param place where it is described, for messages
 * @param whyEmpty what to say if its shape turns out to hold no cell
 * @param k nothing, one field for all axes, or one for each
 * @param value makes it a conductor
 * @param source a total, to be spread evenly over its volume
 */
public record Zone(
    String name,
    String place,
    Footprint shape,
    Supplier<String> whyEmpty,
    List<Field> k,
    Optional<Field> c,
    Optional<Field> f,
    Optional<Field> value,
    OptionalDouble source) {}
