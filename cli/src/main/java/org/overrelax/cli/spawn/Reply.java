package org.overrelax.cli.spawn;

/** What came of an order to one host, or to Slurm. */
public record Reply(String subject, boolean succeeded, String text) {}
