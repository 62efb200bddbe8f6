package org.overrelax.core.job;

import java.util.function.Consumer;
import org.overrelax.core.problem.Problem;

/** Somewhere to solve problems: this process, a cluster or a fleet. */
@FunctionalInterface
public interface Engine {
  Result solve(Problem problem, Options options, Consumer<Progress> progress);
}
