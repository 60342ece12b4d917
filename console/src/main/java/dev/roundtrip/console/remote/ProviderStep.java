package dev.roundtrip.console.remote;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.steps.StepApi;
import dev.roundtrip.api.steps.StepProgress;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.api.steps.UnansweredOrders;

/** A step that calls a provider. */
public final class ProviderStep {
  private final Remote remote;

  ProviderStep(Remote remote) {
    this.remote = remote;
  }

  public Fetch<StepStatus> health() {
    return remote.fetch(StepApi.STATUS.of(remote.service()));
  }

  public Fetch<StepProgress> order(String orderId) {
    return remote.fetch(StepApi.PROGRESS.of(remote.service(), orderId));
  }

  public Fetch<UnansweredOrders> unanswered(String after, int limit) {
    return remote.fetch(
        StepApi.UNANSWERED
            .of(remote.service())
            .where(Parameter.AFTER, after)
            .where(Parameter.LIMIT, limit));
  }

  public void pause() {
    remote.change(StepApi.PAUSE.of(remote.service()));
  }

  public void resume() {
    remote.change(StepApi.RESUME.of(remote.service()));
  }
}
