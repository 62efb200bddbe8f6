package org.overrelax.core.job;

/**
 * One part's seconds. Set-up starts when every part holds its inputs. The last three split {@code
 * setup + solve}; a part is idle while it waits for a slower one.
 */
public record Timing(
    double read, double setup, double solve, double compute, double communication, double idle) {}
