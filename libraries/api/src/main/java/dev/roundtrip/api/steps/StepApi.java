package dev.roundtrip.api.steps;

import dev.roundtrip.api.Operation;

/** The operations of payment, shipping and each added step. */
public final class StepApi {
  public static final Operation<Void, StepStatus> STATUS =
      Operation.get(
          "readStep",
          "/status/steps/{step}",
          "How the step and its provider are doing",
          StepStatus.class);
  public static final Operation<Void, StepStatus> PAUSE =
      Operation.post(
          "pauseStep",
          "/steps/{step}/pause",
          "Stop new provider calls. Undoing goes on",
          Void.class,
          StepStatus.class);
  public static final Operation<Void, StepStatus> RESUME =
      Operation.post(
          "resumeStep",
          "/steps/{step}/resume",
          "Start provider calls again",
          Void.class,
          StepStatus.class);
  public static final Operation<Void, StepProgress> PROGRESS =
      Operation.get(
          "readStepProgress",
          "/steps/{step}/orders/{id}",
          "Where the step is with one order",
          StepProgress.class);

  private StepApi() {}
}
