package dev.roundtrip.benchmarks.load;

/**
 * What one run measured. Only answers of 200 count towards the rate and the latencies.
 *
 * @param refused answers of 429 in the measured time
 * @param errors any other answer, or none, in the whole run
 * @param driverCpu the share of one core that the driver itself used
 */
public record Figures(
    double perSecond,
    double p50Ms,
    double p99Ms,
    double maxMs,
    long refused,
    long errors,
    double driverCpu) {}
