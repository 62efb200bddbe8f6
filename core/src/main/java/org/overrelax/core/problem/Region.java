package org.overrelax.core.problem;

/**
 * A named set of cells whose flow is reported.
 *
 * @param conductor whether its fixed cells hold their value up to their faces, not just at their
 *     centres
 */
public record Region(String name, boolean conductor) {}
