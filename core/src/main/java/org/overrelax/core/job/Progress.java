package org.overrelax.core.job;

/**
 * How far a job has come. The same on every part.
 *
 * @param residual the largest entry of the residual array: the estimated error in u
 * @param goal the residual at which the job will have converged
 */
public record Progress(int iteration, double residual, double goal) {}
