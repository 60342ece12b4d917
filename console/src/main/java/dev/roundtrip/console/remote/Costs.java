package dev.roundtrip.console.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.Call;
import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuestionSettings;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.questions.UsageReport;
import java.time.Instant;

/** The qa-service's prices, budget and reports. Money is in major units. */
public final class Costs {
  private final Remote remote;

  Costs(Remote remote) {
    this.remote = remote;
  }

  public <A> Fetch<A> fetch(Call<A> call) {
    return remote.fetch(call);
  }

  public Fetch<QuestionSettings> policy() {
    return fetch(QuestionApi.SETTINGS.of());
  }

  public Fetch<Versioned<QuestionSettings>> policyToEdit() {
    return remote.fetchVersioned(QuestionApi.SETTINGS.of());
  }

  /** Takes JSON, because only a null removes the budget. */
  public void changePolicy(JsonNode changes, String version) {
    remote.change(QuestionApi.CHANGE_SETTINGS.of().withJson(changes), version);
  }

  public Fetch<Allowance> allowance() {
    return fetch(QuestionApi.BUDGET.of());
  }

  public Fetch<Usage> usageSince(Instant from) {
    return fetch(QuestionApi.USAGE.of().where(QuestionApi.FROM, from)).map(UsageReport::total);
  }
}
