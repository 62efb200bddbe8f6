package org.overrelax.core.level;

import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Workers;

/** What all the levels of a part work with. */
public record Context(Team team, Workers workers, Memory memory) {}
