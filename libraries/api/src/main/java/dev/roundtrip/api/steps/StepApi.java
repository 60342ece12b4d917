package dev.roundtrip.api.steps;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;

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
  public static final Operation<Void, UnansweredOrders> UNANSWERED =
      Operation.get(
              "listUnansweredOrders",
              "/steps/{step}/unanswered",
              "List the orders whose call has had no final answer, before its deadline",
              UnansweredOrders.class)
          .taking(Parameter.LIMIT, Parameter.AFTER);

  public static final Operation<Void, ForgottenList> FORGOTTEN =
      Operation.get(
          "listForgotten",
          "/steps/{step}/forgotten",
          "The provider's charges or labels that no order accounts for",
          ForgottenList.class);
  public static final Operation<Void, ForgottenList> SETTLE_FORGOTTEN =
      Operation.post(
          "settleForgotten",
          "/steps/{step}/forgotten/{id}/settle",
          "Say that a person has dealt with one order's",
          Void.class,
          ForgottenList.class);

  private StepApi() {}
}
